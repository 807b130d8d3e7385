//! Between the metres that a file counts and those of the built road.
//!
//! A file counts from its first point, along the road as it would be with no stunts, so that
//! neither a new stunt nor a new start line moves anything else.

/// Road that a stunt has lengthened. Distances are from the start line, with no stunts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Insertion {
    pub(crate) from: f32,
    pub(crate) length: f32,
    pub(crate) added: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Remap {
    /// Of a loop's start line, as the file counts.
    pub(crate) start: f32,
    /// In racing order.
    pub(crate) insertions: Vec<Insertion>,
}

impl Remap {
    pub(crate) fn added(&self) -> f32 {
        self.insertions.iter().fold(0.0, |sum, insertion| sum + insertion.added)
    }

    /// `length` is the road's with no stunts.
    pub(crate) fn built(&self, written: f32, length: f32) -> f32 {
        let plain = written - self.start + if written < self.start { length } else { 0.0 };
        self.insertions.iter().fold(plain, |sum, Insertion { from, length, added }| {
            sum + added * ((plain - from) / length).clamp(0.0, 1.0)
        })
    }

    pub(crate) fn written(&self, built: f32, length: f32) -> f32 {
        let plain =
            self.insertions.iter().fold(built, |left, Insertion { from, length, added }| {
                left - added * ((left - from) / (length + added)).clamp(0.0, 1.0)
            });
        let written = plain + self.start;
        if written > length { written - length } else { written }
    }
}

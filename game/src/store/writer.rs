//! Saves files one after another, on a thread of its own where there are threads.

use std::cell::RefCell;
use std::sync::mpsc::{self, Sender};

use chicane_system::{Task, has_threads};

use super::file::Warn;

pub(super) type Job = Box<dyn FnOnce(Warn) -> Result<(), String> + Send>;

pub(super) enum Writer {
    Thread(Sender<Job>, Task<()>),
    AtOnce(RefCell<Box<dyn FnMut(Job)>>),
    Finished,
}

impl Writer {
    pub(super) fn new(warn: impl Fn(String) + Send + 'static) -> Self {
        let mut said = Vec::new();
        // A full disk would otherwise be announced at every change of a setting.
        let run = move |job: Job| {
            if let Some(failure) = job(&warn).err().filter(|it| !said.contains(it)) {
                said.push(failure.clone());
                warn(failure);
            }
        };
        if !has_threads() {
            return Self::AtOnce(RefCell::new(Box::new(run)));
        }
        let (jobs, queue) = mpsc::channel();
        Self::Thread(jobs, Task::spawn("store", move || queue.iter().for_each(run)))
    }

    pub(super) fn send(&self, job: Job) {
        match self {
            Self::Thread(jobs, _) => _ = jobs.send(job),
            Self::AtOnce(run) => run.borrow_mut()(job),
            Self::Finished => {}
        }
    }

    /// Waits for what has yet to be written.
    pub(super) fn finish(&mut self) {
        if let Self::Thread(jobs, thread) = std::mem::replace(self, Self::Finished) {
            drop(jobs);
            thread.join();
        }
    }
}

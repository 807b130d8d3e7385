//! Input devices, as Linux's drivers describe them. The codes are those of `input-event-codes.h`.

pub(crate) const X: u16 = 0x00;
pub(crate) const Y: u16 = 0x01;
pub(crate) const Z: u16 = 0x02;
pub(crate) const RX: u16 = 0x03;
pub(crate) const RY: u16 = 0x04;
pub(crate) const RZ: u16 = 0x05;
pub(crate) const GAS: u16 = 0x09;
pub(crate) const BRAKE: u16 = 0x0a;
pub(crate) const HAT_X: u16 = 0x10;
pub(crate) const HAT_Y: u16 = 0x11;
pub(crate) const HAT2_X: u16 = 0x14;

pub(crate) const JOYSTICK_BUTTON: u16 = 0x120;
pub(crate) const SOUTH: u16 = 0x130;
pub(crate) const TL2: u16 = 0x138;
pub(crate) const START: u16 = 0x13b;

#[derive(Clone, Copy)]
pub(crate) struct Model {
    pub(crate) name: &'static str,
    /// Bus, vendor, product and version.
    pub(crate) id: [u16; 4],
    pub(crate) buttons: &'static [u16],
    /// Each with its least and greatest values.
    pub(crate) axes: &'static [(u16, [i32; 2])],
    pub(crate) is_accelerometer: bool,
}

const STICK: [i32; 2] = [-32768, 32767];
const BYTE: [i32; 2] = [0, 255];
const HAT: [i32; 2] = [-1, 1];

pub(crate) const XBOX: Model = Model {
    name: "Microsoft X-Box 360 pad",
    id: [3, 0x045e, 0x028e, 0x0114],
    buttons: &[SOUTH, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, START, 0x13c, 0x13d, 0x13e],
    axes: &[
        (X, STICK),
        (Y, STICK),
        (Z, BYTE),
        (RX, STICK),
        (RY, STICK),
        (RZ, BYTE),
        (HAT_X, HAT),
        (HAT_Y, HAT),
    ],
    is_accelerometer: false,
};

/// Each trigger is both an axis and a button.
pub(crate) const DUALSHOCK: Model = Model {
    name: "Sony Interactive Entertainment Wireless Controller",
    id: [3, 0x054c, 0x09cc, 0x8111],
    buttons: &[
        SOUTH, 0x131, 0x133, 0x134, 0x136, 0x137, TL2, 0x139, 0x13a, START, 0x13c, 0x13d, 0x13e,
    ],
    axes: &[
        (X, BYTE),
        (Y, BYTE),
        (Z, BYTE),
        (RX, BYTE),
        (RY, BYTE),
        (RZ, BYTE),
        (HAT_X, HAT),
        (HAT_Y, HAT),
    ],
    is_accelerometer: false,
};

pub(crate) const MOTION_SENSORS: Model =
    Model { name: "Motion Sensors", buttons: &[], is_accelerometer: true, ..DUALSHOCK };

/// In no database of mappings.
pub(crate) const UNMAPPED: Model =
    Model { name: "Unmapped pad", id: [3, 0x1209, 1, 1], ..DUALSHOCK };

/// Also unmapped. Z and RZ are its right stick.
pub(crate) const BLUETOOTH: Model = Model {
    name: "Bluetooth pad",
    id: [5, 0x1209, 2, 1],
    axes: &[
        (X, BYTE),
        (Y, BYTE),
        (Z, BYTE),
        (RZ, BYTE),
        (GAS, BYTE),
        (BRAKE, BYTE),
        (HAT_X, HAT),
        (HAT_Y, HAT),
    ],
    ..DUALSHOCK
};

/// It alone has force feedback. gilrs takes `HAT2_X` for a trigger, as it does a wheel's fourth and fifth axes on Windows.
pub(crate) const WHEEL: Model = Model {
    name: "Wheel",
    id: [3, 0x1209, 3, 1],
    buttons: &[JOYSTICK_BUTTON, 0x121, 0x122, 0x123],
    axes: &[(X, [0, 65535]), (HAT_X, HAT), (HAT_Y, HAT), (HAT2_X, BYTE)],
    is_accelerometer: false,
};

pub(crate) const PEDALS: Model = Model {
    name: "Pedals",
    id: [3, 0x1209, 4, 1],
    buttons: &[],
    axes: &[(X, [0, 1000]), (Y, [0, 1000]), (Z, [0, 1000])],
    is_accelerometer: false,
};

impl Model {
    /// The `struct description` of `stand_in.c`.
    pub(super) fn description(&self) -> Vec<u8> {
        let (mut keys, mut axes, mut ranges, mut name) = ([0; 96], [0; 8], [[0; 6]; 64], [0; 64]);
        let set = |bits: &mut [u8], code: u16| bits[usize::from(code / 8)] |= 1 << (code % 8);
        self.buttons.iter().for_each(|&code| set(&mut keys, code));
        for &(code, [least, greatest]) in self.axes {
            set(&mut axes, code);
            ranges[usize::from(code)] = [0, least, greatest, 0, 0, 0];
        }
        name[..self.name.len()].copy_from_slice(self.name.as_bytes());
        let id = self.id.map(u16::to_ne_bytes).concat();
        let has_force = i32::from(self.id == WHEEL.id).to_ne_bytes();
        let properties = [u8::from(self.is_accelerometer) << 6, 0, 0, 0];
        let ranges =
            Vec::from_iter(ranges.as_flattened().iter().flat_map(|field| field.to_ne_bytes()));
        [&id[..], &keys, &axes, &properties, &ranges, &name, &has_force].concat()
    }
}

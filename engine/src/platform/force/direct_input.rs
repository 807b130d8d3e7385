//! A constant force, through Windows's DirectInput 8.
#![expect(unsafe_code, reason = "DirectInput is a C interface")]

use std::ffi::c_void;
use std::ptr;
use std::time::Duration;

use ::windows::Win32::Devices::HumanInterfaceDevice::*;
use ::windows::Win32::Foundation::{E_POINTER, HWND};
use ::windows::Win32::System::LibraryLoader::GetModuleHandleW;
use ::windows::core::{BOOL, GUID, Interface, Result};

/// `MAKEDIPROP(9)`: a property is named by a small number in place of a pointer.
const AUTOCENTER: *const GUID = ptr::without_provenance(9);

/// Dropping it releases the effect, and then the device.
pub(super) struct Wheel {
    effect: IDirectInputEffect,
    device: IDirectInputDevice8W,
}

unsafe extern "system" fn note_first(device: *mut DIDEVICEINSTANCEW, found: *mut c_void) -> BOOL {
    // SAFETY: DirectInput passes a valid instance, and the pointer that `find` gave it.
    unsafe { *found.cast::<Option<GUID>>() = Some((*device).guidInstance) };
    BOOL(DIENUM_STOP as i32)
}

impl Wheel {
    /// The first game controller with force feedback. `window` is the handle of our own.
    pub(super) fn find(window: isize) -> Result<Option<Self>> {
        let (mut input, mut found, mut device, mut effect) =
            (ptr::null_mut(), None::<GUID>, None, None);
        // Only the wheel's axis is named, since gilrs does the reading.
        let mut axis = DIOBJECTDATAFORMAT {
            pguid: &GUID_XAxis,
            dwOfs: 0,
            dwType: DIDFT_AXIS | DIDFT_ANYINSTANCE,
            dwFlags: 0,
        };
        let mut format = DIDATAFORMAT {
            dwSize: size_of::<DIDATAFORMAT>() as u32,
            dwObjSize: size_of::<DIOBJECTDATAFORMAT>() as u32,
            dwFlags: DIDF_ABSAXIS,
            dwDataSize: 4,
            dwNumObjs: 1,
            rgodf: &mut axis,
        };
        let diph = DIPROPHEADER {
            dwSize: size_of::<DIPROPDWORD>() as u32,
            dwHeaderSize: size_of::<DIPROPHEADER>() as u32,
            dwObj: 0,
            dwHow: DIPH_DEVICE,
        };
        let mut no_spring = DIPROPDWORD { diph, dwData: DIPROPAUTOCENTER_OFF };
        // SAFETY: each pointer is to a local that outlives its call, and has the size that it states.
        unsafe {
            let module = GetModuleHandleW(None)?.into();
            DirectInput8Create(
                module,
                DIRECTINPUT_VERSION,
                &IDirectInput8W::IID,
                &mut input,
                None,
            )?;
            let input = IDirectInput8W::from_raw(input);
            let filter = DIEDFL_ATTACHEDONLY | DIEDFL_FORCEFEEDBACK;
            input.EnumDevices(
                DI8DEVCLASS_GAMECTRL,
                Some(note_first),
                (&raw mut found).cast(),
                filter,
            )?;
            let Some(instance) = found else { return Ok(None) };
            input.CreateDevice(&instance, &mut device, None)?;
            let device = device.ok_or(E_POINTER)?;
            device.SetDataFormat(&mut format)?;
            // Effects need exclusive access.
            device.SetCooperativeLevel(HWND(window as _), DISCL_EXCLUSIVE | DISCL_BACKGROUND)?;
            // A wheel with no spring of its own refuses this.
            _ = device.SetProperty(AUTOCENTER, (&raw mut no_spring).cast());
            device.Acquire()?;
            with_effect(0.0, Duration::from_millis(1), |it| {
                device.CreateEffect(&GUID_ConstantForce, it, &mut effect, None)
            })?;
            Ok(Some(Self { effect: effect.ok_or(E_POINTER)?, device }))
        }
    }

    /// `level` runs from −1 (to the left) to 1.
    pub(super) fn pull(&mut self, level: f32, time: Duration) -> Result<()> {
        let changes = DIEP_TYPESPECIFICPARAMS | DIEP_DURATION | DIEP_START;
        // SAFETY: the parameters are valid during the call.
        with_effect(level, time, |it| unsafe { self.effect.SetParameters(it, changes) })
    }

    pub(super) fn release(&mut self) -> Result<()> {
        // SAFETY: it takes no arguments.
        unsafe { self.effect.Stop() }
    }
}

impl Drop for Wheel {
    fn drop(&mut self) {
        // SAFETY: it takes no arguments, and stops every effect.
        _ = unsafe { self.device.Unacquire() };
    }
}

fn with_effect(
    level: f32,
    time: Duration,
    call: impl FnOnce(&mut DIEFFECT) -> Result<()>,
) -> Result<()> {
    // A direction is where the force comes from, so one along +X turns the wheel to the left.
    let mut force = DICONSTANTFORCE { lMagnitude: (-level * DI_FFNOMINALMAX as f32) as i32 };
    let (mut axis, mut direction) = (0, 1);
    call(&mut DIEFFECT {
        dwSize: size_of::<DIEFFECT>() as u32,
        dwFlags: DIEFF_CARTESIAN | DIEFF_OBJECTOFFSETS,
        dwDuration: time.as_micros() as u32,
        dwGain: DI_FFNOMINALMAX,
        dwTriggerButton: DIEB_NOTRIGGER,
        cAxes: 1,
        rgdwAxes: &mut axis,
        rglDirection: &mut direction,
        cbTypeSpecificParams: size_of::<DICONSTANTFORCE>() as u32,
        lpvTypeSpecificParams: (&raw mut force).cast(),
        ..DIEFFECT::default()
    })
}

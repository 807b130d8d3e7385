//! The calls to Windows that winit does not make.
#![expect(unsafe_code, reason = "Win32 is a C interface")]

use std::io::{IsTerminal, stderr, stdin, stdout};

use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
    SetStdHandle,
};
use windows_sys::Win32::System::Power::{ES_DISPLAY_REQUIRED, SetThreadExecutionState};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
};

/// Closes the console that Windows opens for a program that was not started from one.
///
/// A program of the `windows` subsystem gets no console, but a shell does not wait for it either,
/// so scripts would lose each command's output and exit status.
pub(super) fn close_own_console() {
    let mut processes = [0; 2];
    // SAFETY: the length is the buffer's.
    if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } != 1 {
        return;
    }
    let streams = [
        (STD_INPUT_HANDLE, stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, stdout().is_terminal()),
        (STD_ERROR_HANDLE, stderr().is_terminal()),
    ];
    for (stream, _) in streams.into_iter().filter(|&(_, is_console)| is_console) {
        // SAFETY: a null handle means no stream. Left as it is, it could come to name a file.
        unsafe { SetStdHandle(stream, std::ptr::null_mut()) };
    }
    // SAFETY: it takes no arguments, and no standard stream leads to the console any more.
    unsafe { FreeConsole() };
}

/// Counts as activity, as a key would.
pub(super) fn reset_display_timer() {
    // SAFETY: it takes only flags.
    unsafe { SetThreadExecutionState(ES_DISPLAY_REQUIRED) };
}

/// What a key types with no modifier, in this thread's layout.
pub(super) fn character_of(scancode: u32) -> Option<char> {
    // SAFETY: it takes only numbers, and gives 0 for those that it does not know.
    let code =
        unsafe { MapVirtualKeyW(MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
    // The top bit marks a dead key.
    char::from_u32(code & 0xffff)
}

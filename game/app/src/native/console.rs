//! The terminal of a Windows program that has no console of its own.

use std::ptr::null_mut;

use windows_sys::Win32::Foundation::INVALID_HANDLE_VALUE;
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_HANDLE,
    STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetConsoleCtrlHandler, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
use windows_sys::core::BOOL;

use crate::window::ending;

fn handle(stream: STD_HANDLE) -> Option<*mut std::ffi::c_void> {
    // SAFETY: it takes a number.
    let handle = unsafe { GetStdHandle(stream) };
    (!handle.is_null() && handle != INVALID_HANDLE_VALUE).then_some(handle)
}

/// Prints to the terminal that started the program, if one did. Pipes and files stay as they are.
pub fn attach_console() {
    let streams = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];
    let given = streams.map(|stream| Some((stream, handle(stream)?)));
    // SAFETY: the handles are the process's own, and nothing has used a stream yet.
    unsafe {
        AttachConsole(ATTACH_PARENT_PROCESS);
        for (stream, handle) in given.into_iter().flatten() {
            SetStdHandle(stream, handle);
        }
    }
}

/// After a double click nobody reads stderr, so an error gets a message box.
pub fn show_if_unseen(message: &str) {
    if handle(STD_ERROR_HANDLE).is_none() {
        let text: Vec<u16> = message.encode_utf16().chain([0]).collect();
        let title = windows_sys::w!("Shoalshift");
        // SAFETY: both texts end in a zero.
        unsafe { MessageBoxW(null_mut(), text.as_ptr(), title, MB_ICONERROR) };
    }
}

/// Ctrl+C, and closing the terminal, wait for the game to keep its work.
pub(super) fn listen_for_ending() {
    extern "system" fn on_event(_: u32) -> BOOL {
        ending::ask(1);
        // Windows ends the process when this thread of its own returns.
        std::thread::sleep(ending::PATIENCE);
        0
    }
    // SAFETY: the handler touches only an atomic.
    unsafe { SetConsoleCtrlHandler(Some(on_event), 1) };
}

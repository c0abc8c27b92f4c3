//! The window on Windows.

use std::cell::Cell;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;

use engine::{KeyCap, KeyboardLayout, Problem};
use macroquad::miniquad::window;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    DEVMODEW, ENUM_CURRENT_SETTINGS, EnumDisplaySettingsW, GetMonitorInfoW,
    MONITOR_DEFAULTTONEAREST, MONITORINFOEXW, MonitorFromWindow, WindowFromDC,
};
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::Media::timeBeginPeriod;
use windows_sys::Win32::UI::HiDpi::GetDpiForWindow;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::Shell::{
    DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass,
};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use crate::window::ending;
use crate::window::system::{System, scaled_size, scan_codes};

/// The bits of a mouse message that stand for its left, right and middle buttons.
const ANY_BUTTON: WPARAM = 0x13;
/// Asks what a key types without disturbing a dead key that waits.
const LEAVE_STATE: u32 = 4;

thread_local!(static DROPPED: Cell<Option<PathBuf>> = const { Cell::new(None) });

pub struct Desktop {
    window: HWND,
    layout: HKL,
    /// Where the window was, while it fills the screen.
    windowed: Option<WINDOWPLACEMENT>,
}

impl Desktop {
    fn monitor(&self) -> MONITORINFOEXW {
        let mut info = MONITORINFOEXW::default();
        info.monitorInfo.cbSize = size_of_val(&info) as u32;
        // SAFETY: `info` says how large it is.
        unsafe {
            let monitor = MonitorFromWindow(self.window, MONITOR_DEFAULTTONEAREST);
            GetMonitorInfoW(monitor, (&raw mut info).cast());
        }
        info
    }

    /// miniquad takes the size in the config for physical pixels.
    fn scale_and_centre(&self) {
        let mut outer = RECT::default();
        // SAFETY: the window is open.
        let dpi = unsafe {
            GetWindowRect(self.window, &raw mut outer);
            GetDpiForWindow(self.window)
        };
        let size = <[f32; 2]>::from(window::screen_size());
        let work = self.monitor().monitorInfo.rcWork;
        let frame = [0, 1].map(|axis| sides(outer)[axis] - size[axis] as i32);
        let room = [0, 1].map(|axis| (sides(work)[axis] - frame[axis]) as f32);
        let inner = scaled_size(size, dpi as f32 / USER_DEFAULT_SCREEN_DPI as f32, room);
        let [width, height] = [0, 1].map(|axis| inner[axis] as i32 + frame[axis]);
        let left = work.left + (sides(work)[0] - width).max(0) / 2;
        let top = work.top + (sides(work)[1] - height).max(0) / 2;
        let area = RECT {
            left,
            top,
            right: left + width,
            bottom: top + height,
        };
        place(self.window, area);
    }

    fn printed(&self, scan: u8, with_shift: bool) -> Option<char> {
        let mut held = [0; 256];
        held[usize::from(VK_SHIFT)] = if with_shift { 0x80 } else { 0 };
        let mut text = [0; 4];
        let scan = u32::from(scan);
        // SAFETY: the keyboard's state is 256 bytes, and `text` is as long as is said.
        let count = unsafe {
            let key = MapVirtualKeyExW(scan, MAPVK_VSC_TO_VK, self.layout);
            ToUnicodeEx(
                key,
                scan,
                held.as_ptr(),
                text.as_mut_ptr(),
                4,
                LEAVE_STATE,
                self.layout,
            )
        };
        // A dead key gives -1, and its accent.
        char::from_u32(text[0].into()).filter(|cap| count != 0 && !cap.is_control())
    }
}

impl System for Desktop {
    const WHEEL_NOTCH: f32 = WHEEL_DELTA as f32;
    const OPENS_FULLSCREEN: bool = false;

    fn open(_: &str) -> Result<Self, Problem> {
        // SAFETY: miniquad's OpenGL context is current, and draws in the game's window.
        let window = unsafe {
            let window = WindowFromDC(wglGetCurrentDC());
            SetWindowSubclass(window, Some(on_message), 0, 0);
            // Without this a wait on a lock, a channel or a socket rounds up to 15.6 ms.
            timeBeginPeriod(1);
            window
        };
        super::console::listen_for_ending();
        let desktop = Self {
            window,
            layout: null_mut(),
            windowed: None,
        };
        desktop.scale_and_centre();
        Ok(desktop)
    }

    fn new_layout(&mut self) -> Option<KeyboardLayout> {
        // SAFETY: it takes a number.
        let layout = unsafe { GetKeyboardLayout(0) };
        let is_new = std::mem::replace(&mut self.layout, layout) != layout;
        let caps = scan_codes().filter_map(|(position, scan)| {
            let plain = self.printed(scan, false)?;
            let shifted = self.printed(scan, true).unwrap_or(plain);
            Some((position, KeyCap { plain, shifted }))
        });
        is_new.then(|| KeyboardLayout::new(caps))
    }

    fn dropped_file(&mut self) -> Option<PathBuf> {
        DROPPED.take()
    }

    fn refresh_rate(&self) -> Option<f32> {
        let name = self.monitor().szDevice;
        let mut mode = DEVMODEW {
            dmSize: size_of::<DEVMODEW>() as u16,
            ..DEVMODEW::default()
        };
        // SAFETY: the name ends in a zero, and `mode` says how large it is.
        let found =
            unsafe { EnumDisplaySettingsW(name.as_ptr(), ENUM_CURRENT_SETTINGS, &raw mut mode) };
        (found != 0).then_some(mode.dmDisplayFrequency as f32)
    }

    fn set_fullscreen(&mut self, is_on: bool) {
        let frame = WS_OVERLAPPEDWINDOW as i32;
        let mut placement = WINDOWPLACEMENT {
            length: size_of::<WINDOWPLACEMENT>() as u32,
            ..WINDOWPLACEMENT::default()
        };
        // SAFETY: the window is open, and a placement says how large it is.
        unsafe {
            let style = GetWindowLongW(self.window, GWL_STYLE);
            if is_on {
                GetWindowPlacement(self.window, &raw mut placement);
                self.windowed = Some(placement);
                SetWindowLongW(self.window, GWL_STYLE, style & !frame);
                place(self.window, self.monitor().monitorInfo.rcMonitor);
            } else if let Some(placement) = self.windowed.take() {
                SetWindowLongW(self.window, GWL_STYLE, style | frame);
                SetWindowPlacement(self.window, &raw const placement);
                let only_frame = SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER | SWP_FRAMECHANGED;
                SetWindowPos(self.window, null_mut(), 0, 0, 0, 0, only_frame);
            }
        }
    }
}

fn sides(area: RECT) -> [i32; 2] {
    [area.right - area.left, area.bottom - area.top]
}

fn place(window: HWND, area: RECT) {
    let [width, height] = sides(area);
    let how = SWP_NOZORDER | SWP_NOACTIVATE | SWP_FRAMECHANGED;
    // SAFETY: it takes only numbers.
    unsafe { SetWindowPos(window, null_mut(), area.left, area.top, width, height, how) };
}

/// Sees each of the window's messages before miniquad does.
unsafe extern "system" fn on_message(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
    _id: usize,
    _data: usize,
) -> LRESULT {
    // SAFETY: the arguments are a message as Windows sent it.
    unsafe {
        match message {
            WM_LBUTTONDOWN | WM_MBUTTONDOWN | WM_RBUTTONDOWN => _ = SetCapture(window),
            WM_LBUTTONUP | WM_MBUTTONUP | WM_RBUTTONUP if first & ANY_BUTTON == 0 => {
                ReleaseCapture();
            }
            // miniquad would read whatever is dropped, and abort on a folder.
            WM_DROPFILES => {
                let files = first as HDROP;
                let mut path = vec![0; DragQueryFileW(files, 0, null_mut(), 0) as usize + 1];
                let length = DragQueryFileW(files, 0, path.as_mut_ptr(), path.len() as u32);
                DragFinish(files);
                DROPPED.set(Some(OsString::from_wide(&path[..length as usize]).into()));
                return 0;
            }
            WM_DPICHANGED => place(window, *(second as *const RECT)),
            // The input method has used this key: its Enter is not the text field's.
            WM_KEYDOWN if first == WPARAM::from(VK_PROCESSKEY) => {
                return DefWindowProcW(window, message, first, second);
            }
            // The process ends when this returns. miniquad hands a close to the game at once.
            WM_ENDSESSION if first != 0 => {
                ending::ask(1);
                return DefSubclassProc(window, WM_CLOSE, 0, 0);
            }
            _ => {}
        }
        DefSubclassProc(window, message, first, second)
    }
}

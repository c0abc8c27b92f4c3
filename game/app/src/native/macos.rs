//! The window on macOS.

use std::ffi::{c_ulong, c_void};

use engine::{KeyCap, KeyboardLayout, POSITIONS, Problem};
use objc2::MainThreadMarker;
use objc2_app_kit::NSApplication;

use crate::window::system::System;

/// Carbon's code for the key at each of the [`POSITIONS`].
const KEY_CODES: [u16; 48] = [
    18, 19, 20, 21, 23, 22, 26, 28, 25, 29, 27, 24, 12, 13, 14, 15, 17, 16, 32, 34, 31, 35, 33, 30,
    0, 1, 2, 3, 5, 4, 38, 40, 37, 41, 39, 50, 42, 6, 7, 8, 9, 11, 45, 46, 43, 47, 44, 10,
];
/// `kUCKeyActionDisplay`: asks what is printed on the key.
const DISPLAY: u16 = 3;
/// `shiftKey >> 8`, and `kUCKeyTranslateNoDeadKeysMask`.
const SHIFT: u32 = 2;
const NO_DEAD_KEYS: u32 = 1;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    /// With Russian or an input method, this is the Latin layout by which shortcuts go.
    fn TISCopyCurrentASCIICapableKeyboardLayoutInputSource() -> *const c_void;
    fn TISGetInputSourceProperty(source: *const c_void, key: *const c_void) -> *const c_void;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        table: *const u8,
        key: u16,
        action: u16,
        modifiers: u32,
        keyboard: u32,
        options: u32,
        dead_key: *mut u32,
        room: c_ulong,
        length: *mut c_ulong,
        text: *mut u16,
    ) -> i32;
    fn CFDataGetBytePtr(data: *const c_void) -> *const u8;
    fn CFRelease(object: *const c_void);
}

#[derive(Default)]
pub struct Desktop {
    reported: Option<KeyboardLayout>,
}

fn read_layout() -> Option<KeyboardLayout> {
    // SAFETY: the table belongs to the source, which is released only after its last use.
    unsafe {
        let source = TISCopyCurrentASCIICapableKeyboardLayoutInputSource();
        if source.is_null() {
            return None;
        }
        let data = TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData);
        let printed = |key, modifiers| {
            let mut dead_key = 0;
            let mut length = 0;
            let mut text = [0; 4];
            let failure = UCKeyTranslate(
                CFDataGetBytePtr(data),
                key,
                DISPLAY,
                modifiers,
                LMGetKbdType().into(),
                NO_DEAD_KEYS,
                &raw mut dead_key,
                4,
                &raw mut length,
                text.as_mut_ptr(),
            );
            char::from_u32(text[0].into()).filter(|_| failure == 0 && length > 0)
        };
        let caps = POSITIONS
            .chars()
            .zip(KEY_CODES)
            .filter_map(|(position, key)| {
                let plain = printed(key, 0)?;
                let shifted = printed(key, SHIFT).unwrap_or(plain);
                Some((position, KeyCap { plain, shifted }))
            });
        let layout = (!data.is_null()).then(|| KeyboardLayout::new(caps));
        CFRelease(source);
        layout
    }
}

impl System for Desktop {
    /// miniquad multiplies a wheel's notches by ten, to match a trackpad's points.
    const WHEEL_NOTCH: f32 = 10.0;

    fn open(_: &str) -> Result<Self, Problem> {
        Ok(Self::default())
    }

    fn new_layout(&mut self) -> Option<KeyboardLayout> {
        let layout = read_layout()?;
        (self.reported.replace(layout.clone()).as_ref() != Some(&layout)).then_some(layout)
    }

    /// miniquad waits for the display's own link before each frame, so any high rate will do.
    fn refresh_rate(&self) -> Option<f32> {
        Some(240.0)
    }

    /// miniquad reports every move of the window as a loss of the focus.
    fn keeps_focus(&self) -> bool {
        let application = MainThreadMarker::new().map(NSApplication::sharedApplication);
        let window = application.and_then(|application| application.keyWindow());
        window.is_some_and(|window| window.isKeyWindow())
    }
}

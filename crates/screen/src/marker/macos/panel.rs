//! A panel above everything, on every Space, that takes no focus and no click.
//!
//! Each message here is sent on the main thread, with the types that AppKit's headers declare.

use std::ptr::NonNull;

use objc2::rc::{Allocated, Retained};
use objc2::runtime::{AnyClass, AnyObject};
use objc2::{class, msg_send};
use objc2_core_foundation::{CFString, CGPoint, CGRect, CGSize};

use crate::marker::Failure;
use crate::marker::pill::{Colour, DROP, HEIGHT, Label, Pill, Shape};

const BORDERLESS_AND_NOT_ACTIVATING: usize = 1 << 7;
const BUFFERED: usize = 2;
const SCREEN_SAVER_LEVEL: isize = 1000;
/// On all Spaces, still in Mission Control, out of the window cycle, and over full-screen apps.
const EVERYWHERE: usize = 1 | 1 << 4 | 1 << 6 | 1 << 8;
const CUSTOM_BOX: usize = 4;
const NO_TITLE: usize = 0;
const MEDIUM_WEIGHT: f64 = 0.23;
/// A text field keeps this much clear on each side of its text.
const FIELD_INSET: f64 = 2.0;

type Object = Retained<AnyObject>;

pub fn open(line: &str) -> Result<Object, Failure> {
    let pill = Pill::of(line, &|text, size| (field(text, size).1.width - 2.0 * FIELD_INSET) as f32);
    // SAFETY: see above.
    unsafe {
        let screens: Object = msg_send![class!(NSScreen), screens];
        let main: Option<Object> = msg_send![&screens, firstObject];
        let free: CGRect = msg_send![&main.ok_or("there is no display")?, visibleFrame];
        let size = CGSize::new(pill.width.into(), HEIGHT.into());
        let left = (free.mid().x - size.width / 2.0).round();
        let frame = CGRect::new(CGPoint::new(left, free.max().y - f64::from(DROP + HEIGHT)), size);
        let panel: Object = msg_send![
            allocate(class!(NSPanel)),
            initWithContentRect: frame,
            styleMask: BORDERLESS_AND_NOT_ACTIVATING,
            backing: BUFFERED,
            defer: false,
        ];
        let () = msg_send![&panel, setLevel: SCREEN_SAVER_LEVEL];
        let () = msg_send![&panel, setCollectionBehavior: EVERYWHERE];
        let () = msg_send![&panel, setIgnoresMouseEvents: true];
        let () = msg_send![&panel, setHidesOnDeactivate: false];
        let () = msg_send![&panel, setCanHide: false];
        let () = msg_send![&panel, setOpaque: false];
        let () = msg_send![&panel, setHasShadow: true];
        let () = msg_send![&panel, setBackgroundColor: &*colour([0; 4])];
        let content: Object = msg_send![&panel, contentView];
        for view in pill.shapes.iter().map(shape).chain(pill.labels.iter().map(label)) {
            let () = msg_send![&content, addSubview: &*view];
        }
        let () = msg_send![&panel, orderFrontRegardless];
        let () = msg_send![&panel, display];
        Ok(panel)
    }
}

fn shape(shape: &Shape) -> Object {
    let frame = centred(shape.left.into(), CGSize::new(shape.width.into(), shape.height.into()));
    // SAFETY: see above.
    unsafe {
        let view: Object = msg_send![allocate(class!(NSBox)), initWithFrame: frame];
        let () = msg_send![&view, setBoxType: CUSTOM_BOX];
        let () = msg_send![&view, setTitlePosition: NO_TITLE];
        let () = msg_send![&view, setBorderWidth: 0.0_f64];
        let () = msg_send![&view, setCornerRadius: f64::from(shape.radius)];
        let () = msg_send![&view, setFillColor: &*colour(shape.colour)];
        view
    }
}

fn label(label: &Label) -> Object {
    let (view, size) = field(label.text, label.size);
    // SAFETY: see above.
    unsafe {
        let () = msg_send![&view, setTextColor: &*colour(label.colour)];
        let () = msg_send![&view, setFrame: centred(f64::from(label.left) - FIELD_INSET, size)];
    }
    view
}

fn field(text: &str, size: f32) -> (Object, CGSize) {
    let text = CFString::from_str(text);
    // SAFETY: see above. A `CFString` is an `NSString`.
    unsafe {
        let text = NonNull::from(&*text).cast::<AnyObject>().as_ref();
        let view: Object = msg_send![class!(NSTextField), labelWithString: text];
        let font: Object =
            msg_send![class!(NSFont), systemFontOfSize: f64::from(size), weight: MEDIUM_WEIGHT];
        let () = msg_send![&view, setFont: &*font];
        let () = msg_send![&view, sizeToFit];
        let frame: CGRect = msg_send![&view, frame];
        (view, frame.size)
    }
}

fn colour(colour: Colour) -> Object {
    let [red, green, blue, alpha] = colour.map(|level| f64::from(level) / 255.0);
    // SAFETY: see above.
    unsafe {
        msg_send![class!(NSColor), colorWithSRGBRed: red, green: green, blue: blue, alpha: alpha]
    }
}

fn allocate(class: &AnyClass) -> Allocated<AnyObject> {
    // SAFETY: every class answers to it.
    unsafe { msg_send![class, alloc] }
}

fn centred(left: f64, size: CGSize) -> CGRect {
    CGRect::new(CGPoint::new(left, (f64::from(HEIGHT) - size.height) / 2.0), size)
}

//! A picture of a display, in memory. ScreenCaptureKit is loaded at the first one, so that other
//! starts of the program do not pay for it.
#![expect(unsafe_code, reason = "messages to a framework that is loaded at run time")]

use std::ptr::NonNull;
use std::sync::{LazyLock, mpsc};
use std::time::Duration;

use anybot_protocol::Problem;
use block2::{DynBlock, RcBlock};
use image::{DynamicImage, RgbImage, RgbaImage};
use libloading::Library;
use objc2::rc::{Allocated, Retained, autoreleasepool};
use objc2::runtime::{AnyClass, AnyObject};
use objc2::{class, msg_send};
use objc2_core_foundation::{CFString, CGPoint, CGRect, CGSize};
use objc2_core_graphics::{
    CGBitmapContextCreate, CGColorSpace, CGContext, CGDirectDisplayID, CGDisplayCopyDisplayMode,
    CGDisplayMode, CGImage, CGImageAlphaInfo, kCGColorSpaceSRGB,
};

use crate::failed;

const KIT: &str = "/System/Library/Frameworks/ScreenCaptureKit.framework/ScreenCaptureKit";
const ANSWERS_WITHIN: Duration = Duration::from_secs(10);

/// It is given a result or an `NSError`.
type Handler = DynBlock<dyn Fn(*mut AnyObject, *mut AnyObject)>;

/// At the display's full density.
pub fn pixels(display: CGDirectDisplayID) -> Result<RgbImage, Problem> {
    // SAFETY: a system framework, which is never unloaded.
    static LOADED: LazyLock<Option<Library>> = LazyLock::new(|| unsafe { Library::new(KIT).ok() });
    match LOADED.as_ref().and_then(|_| AnyClass::get(c"SCScreenshotManager")) {
        Some(manager) => autoreleasepool(|_| with_kit(manager, display)),
        None => {
            #[expect(deprecated, reason = "the only way before macOS 14")]
            let image = objc2_core_graphics::CGDisplayCreateImage(display);
            copy(&*image.ok_or_else(|| failed("macOS gave no picture"))?)
        }
    }
}

fn with_kit(manager: &AnyClass, id: CGDirectDisplayID) -> Result<RgbImage, Problem> {
    let mode = CGDisplayCopyDisplayMode(id).ok_or(Problem::NoDisplay)?;
    // SAFETY: each message has the types that the framework's headers declare.
    unsafe {
        let content = answer(
            |done| msg_send![class!(SCShareableContent), getShareableContentWithCompletionHandler: done],
        )?;
        let displays: Retained<AnyObject> = msg_send![&content, displays];
        let count: usize = msg_send![&displays, count];
        let display = (0..count)
            .map(|index| -> Retained<AnyObject> { msg_send![&displays, objectAtIndex: index] })
            .find(|display| {
                let its_id: CGDirectDisplayID = msg_send![display, displayID];
                its_id == id
            })
            .ok_or_else(|| failed("The main display is asleep or locked"))?;

        let none: Retained<AnyObject> = msg_send![class!(NSArray), array];
        let filter: Allocated<AnyObject> = msg_send![class!(SCContentFilter), alloc];
        let filter: Retained<AnyObject> =
            msg_send![filter, initWithDisplay: &*display, excludingWindows: &*none];
        let settings: Retained<AnyObject> = msg_send![class!(SCStreamConfiguration), new];
        let () = msg_send![&settings, setWidth: CGDisplayMode::pixel_width(Some(&mode))];
        let () = msg_send![&settings, setHeight: CGDisplayMode::pixel_height(Some(&mode))];
        let () = msg_send![&settings, setShowsCursor: true];
        let image = answer(
            |done| msg_send![manager, captureImageWithFilter: &*filter, configuration: &*settings, completionHandler: done],
        )?;
        // Like every Core Foundation value, a `CGImage` is retained as an object is.
        copy(NonNull::from(&*image).cast::<CGImage>().as_ref())
    }
}

/// Waits for a handler that the framework calls on a queue of its own.
fn answer(ask: impl FnOnce(&Handler)) -> Result<Retained<AnyObject>, Problem> {
    let (answered, answer) = mpsc::channel();
    let handler = RcBlock::new(move |result: *mut AnyObject, error: *mut AnyObject| {
        // SAFETY: each is null or lives through the call. Neither kind of result ever changes, so
        // another thread may have it.
        let _ = answered
            .send(unsafe { Retained::retain(result).ok_or_else(|| describe(error.as_ref())) });
    });
    ask(&handler);
    answer.recv_timeout(ANSWERS_WITHIN).map_err(failed)?
}

fn describe(error: Option<&AnyObject>) -> Problem {
    const DECLINED: isize = -3801;
    let Some(error) = error else { return failed("macOS gave no picture") };
    // SAFETY: it is an `NSError`, and an `NSString` is a `CFString`.
    unsafe {
        let code: isize = msg_send![error, code];
        let words: Retained<AnyObject> = msg_send![error, localizedDescription];
        let words = NonNull::from(&*words).cast::<CFString>().as_ref();
        if code == DECLINED { Problem::ScreenRecordingOff } else { failed(words) }
    }
}

/// Drawing it settles its byte order, row length and colour space.
fn copy(image: &CGImage) -> Result<RgbImage, Problem> {
    let (width, height) = (CGImage::width(Some(image)), CGImage::height(Some(image)));
    let mut pixels = RgbaImage::new(width as u32, height as u32);
    // SAFETY: the buffer has four bytes for each pixel, and outlives the context.
    let context = unsafe {
        let space = CGColorSpace::with_name(Some(kCGColorSpaceSRGB));
        let layout = CGImageAlphaInfo::NoneSkipLast.0;
        CGBitmapContextCreate(
            pixels.as_mut_ptr().cast(),
            width,
            height,
            8,
            width * 4,
            space.as_deref(),
            layout,
        )
    };
    let context = context.ok_or_else(|| failed("The picture cannot be copied"))?;
    let whole = CGRect::new(CGPoint::ZERO, CGSize::new(width as f64, height as f64));
    CGContext::draw_image(Some(&context), whole, Some(image));
    drop(context);
    Ok(DynamicImage::from(pixels).into_rgb8())
}

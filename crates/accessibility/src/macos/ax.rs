//! What an AX element is to a reader. Every call blocks until the app answers.
#![expect(unsafe_code, reason = "the AX API is plain C")]

use std::path::Path;
use std::ptr::{NonNull, null};

use objc2_application_services::{AXError, AXIsProcessTrusted, AXUIElement};
use objc2_core_foundation::{
    CFArray, CFBoolean, CFBundle, CFRetained, CFString, CFType, CFURL, ConcreteType,
};

use crate::bundle;
use crate::process::Process;
use crate::tree::{ANSWER_WITHIN, Element, Heading, Kind, Silent};

#[derive(Clone)]
pub struct Node(CFRetained<AXUIElement>);

// SAFETY: an element is an unchanging token for something in another process.
unsafe impl Send for Node {}
unsafe impl Sync for Node {}

pub fn is_allowed() -> bool {
    // SAFETY: it takes nothing.
    unsafe { AXIsProcessTrusted() }
}

pub fn focused_window(process: &Process) -> Result<Option<Node>, Silent> {
    // SAFETY: any process id will do. The system-wide element's time limit holds for all.
    let app = unsafe {
        AXUIElement::new_system_wide().set_messaging_timeout(ANSWER_WITHIN.as_secs_f32());
        Node(AXUIElement::new_application(process.id.cast_signed()))
    };
    // Firefox and newer Chromiums take this question for a screen reader's arrival.
    app.text("AXRole")?;
    if bundle::is_chromium_based(&process.program, &bundle_id(&process.program), Path::exists) {
        app.switch_on("AXManualAccessibility")?;
        app.switch_on("AXEnhancedUserInterface")?;
    }
    for which in ["AXFocusedWindow", "AXMainWindow"] {
        if let Some(window) = app.get(which)? {
            return Ok(Some(Node(window)));
        }
    }
    Ok(app.list("AXWindows")?.into_iter().next())
}

fn bundle_id(program: &Path) -> String {
    let id = || {
        CFBundle::new(None, Some(&*CFURL::from_directory_path(bundle::of(program)?)?))?.identifier()
    };
    id().map(|id| id.to_string()).unwrap_or_default()
}

impl Node {
    pub fn describe(&self) -> Result<Element<Self>, Silent> {
        let leaf = |kind, text| Ok(Element { kind, text, children: Vec::new() });
        let kind = match self.text("AXRole")?.as_str() {
            "" | "AXTextField" | "AXSecureTextField" | "AXComboBox" | "AXMenu" => {
                return Ok(Element::UNREAD);
            }
            "AXStaticText" | "AXListMarker" => return leaf(Kind::Inline, self.text("AXValue")?),
            "AXTextArea" => return leaf(Kind::Group, self.text("AXValue")?),
            "AXButton" => return leaf(Kind::Apart, self.text("AXTitle")?),
            "AXWebArea" => Kind::Page(self.heading()?),
            "AXCell" => Kind::Cell,
            "AXLink" | "AXImage" => Kind::Apart,
            // A table lists its cells once more by column.
            "AXColumn" => return Ok(Element::UNREAD),
            "AXGroup" if self.text("AXSubrole")?.ends_with("StyleGroup") => Kind::Inline,
            _ => Kind::Group,
        };
        Ok(Element { kind, text: String::new(), children: self.list("AXChildren")? })
    }

    fn heading(&self) -> Result<Heading, Silent> {
        let title = self.text("AXTitle")?;
        Ok(Heading {
            title: if title.is_empty() { self.text("AXDescription")? } else { title },
            address: self
                .get::<CFURL>("AXURL")?
                .map(|url| url.string().to_string())
                .unwrap_or_default(),
            is_loading: self.flag("AXLoaded")? == Some(false),
            is_showing: true,
        })
    }

    fn switch_on(&self, attribute: &'static str) -> Result<(), Silent> {
        if self.flag(attribute)? != Some(true) {
            // SAFETY: both attributes take a boolean. An app that lacks one refuses it.
            unsafe {
                self.0.set_attribute_value(
                    &CFString::from_static_str(attribute),
                    CFBoolean::new(true),
                )
            };
        }
        Ok(())
    }

    fn flag(&self, attribute: &'static str) -> Result<Option<bool>, Silent> {
        Ok(self.get::<CFBoolean>(attribute)?.map(|flag| flag.as_bool()))
    }

    fn text(&self, attribute: &'static str) -> Result<String, Silent> {
        Ok(self.get::<CFString>(attribute)?.map(|text| text.to_string()).unwrap_or_default())
    }

    fn list(&self, attribute: &'static str) -> Result<Vec<Self>, Silent> {
        let Some(list) = self.get::<CFArray>(attribute)? else { return Ok(Vec::new()) };
        // SAFETY: an attribute's array holds Core Foundation values.
        let list = unsafe { list.cast_unchecked::<CFType>() };
        Ok(list.iter().filter_map(|value| value.downcast().ok()).map(Self).collect())
    }

    /// `None` if it has no such attribute, or one of another type.
    fn get<T: ConcreteType>(
        &self,
        attribute: &'static str,
    ) -> Result<Option<CFRetained<T>>, Silent> {
        let mut value = null::<CFType>();
        // SAFETY: it leaves null there, or a value that is then ours to release.
        unsafe {
            match self.0.copy_attribute_value(
                &CFString::from_static_str(attribute),
                NonNull::from(&mut value),
            ) {
                AXError::CannotComplete => Err(Silent),
                _ => Ok(NonNull::new(value.cast_mut())
                    .and_then(|it| CFRetained::from_raw(it).downcast().ok())),
            }
        }
    }
}

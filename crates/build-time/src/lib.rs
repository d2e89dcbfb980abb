//! The time at which a crate is compiled. A build script would either give a stale time or force
//! a rebuild; a macro runs exactly when its caller is compiled anyway.

use std::time::UNIX_EPOCH;

use proc_macro::{Literal, TokenStream, TokenTree};

/// The seconds since 1970, as a string literal like `SOURCE_DATE_EPOCH`.
#[proc_macro]
pub fn now(_: TokenStream) -> TokenStream {
    let seconds = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    TokenTree::from(Literal::string(&seconds.to_string())).into()
}

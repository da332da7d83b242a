//! The input: its chunks, and the lines and columns in it.

mod feed;
mod locator;
mod view;

pub(crate) use feed::Feed;
pub(super) use locator::Locator;
pub(crate) use view::View;

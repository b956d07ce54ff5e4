//! Netkin compares networks: how alike they are, which is most like which, and how far the methods agree.
//!
//! The library holds all the mathematics and touches no file, clock, thread or browser.

pub mod align;
pub mod analysis;
mod choice;
pub mod consensus;
pub mod export;
mod hot;
pub mod layout;
pub mod measure;
pub mod network;
pub mod numeric;
pub mod packed;
pub mod plan;
pub mod project;
pub mod random;
pub mod read;
pub mod request;
pub mod settings;
pub mod tasks;
pub mod teach;
#[cfg(test)]
mod testing;
pub mod words;

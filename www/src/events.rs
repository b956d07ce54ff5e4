//! The events of the whole window.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{body, window};
use wasm_bindgen::JsCast;
use web_sys::DragEvent;
use yew::prelude::*;

use crate::app::{App, Message};
use crate::files;
use crate::session::Action;

/// Drops anywhere on the page, the browser's Back and Forward, and the closing of the tab.
pub fn listen(link: &html::Scope<App>) -> Vec<EventListener> {
    let on = |name: &'static str, handle: Box<dyn FnMut(&Event)>| {
        EventListener::new_with_options(&window(), name, EventListenerOptions::enable_prevent_default(), handle)
    };
    let with_files = |event: &Event| {
        event.unchecked_ref::<DragEvent>().data_transfer().filter(|drag| drag.types().includes(&"Files".into(), 0))
    };
    let hover = |on: bool| drop(body().toggle_attribute_with_force("data-dragging", on));
    let (dropped, navigated) = (link.clone(), link.clone());
    let on_drop = move |event: &Event| {
        let Some(drag) = with_files(event) else { return };
        event.prevent_default();
        hover(false);
        match files::with_folders(&drag) {
            None => dropped.send_message(Message::Act(Action::AddFiles(
                drag.files().map(|list| files::listed(&list)).unwrap_or_default(),
            ))),
            Some(entries) => dropped.send_future(async {
                let unread =
                    |_| Action::Notify("The folder could not be read. Try the button that picks a folder.".into());
                Message::Act(files::walk(entries).await.map_or_else(unread, Action::AddFiles))
            }),
        }
    };
    let on_hover = move |event: &Event| {
        if with_files(event).is_some() {
            event.prevent_default();
            hover(true);
        }
    };
    let on_close = |event: &Event| {
        if body().has_attribute("data-unsaved") {
            event.prevent_default();
        }
    };
    vec![
        on("drop", Box::new(on_drop)),
        on("dragover", Box::new(on_hover)),
        on("dragleave", Box::new(move |_| hover(false))),
        on("popstate", Box::new(move |_| navigated.send_message(Message::Navigated))),
        on("beforeunload", Box::new(on_close)),
    ]
}

//! The inside of a worker: takes orders, keeps bulk, and does jobs.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use gloo::timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use netkin::plan::{Bulk, Key, Shelf};
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

use super::message::{Finished, Order, Reply, Tag, pack, unpack};
use crate::browser::{blob, now};
use crate::session::LIMITS;

/// After this many milliseconds a worker hands back the rest of its batch, since the user may want other jobs by now.
const PATIENCE: f64 = 20.0;

/// Bulk of more bytes than this travels as a blob.
const SMALL: usize = 1 << 23;

/// What start.js calls the first worker, which alone rehearses.
const REHEARSER: &str = "first";

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn serve() {
    // A panic is reported as text, just before the error that ends the worker.
    std::panic::set_hook(Box::new(|panic| drop(scope().post_message(&panic.to_string().into()))));
    let (mut shelf, idle) = (Shelf::default(), Rc::new(Cell::new(true)));
    if scope().name() == REHEARSER {
        rehearse(super::rehearsal::steps(), idle.clone());
    }
    let obey = Closure::<dyn FnMut(_)>::new(move |event: MessageEvent| {
        idle.set(false);
        obey(event.data(), &mut shelf);
    });
    scope().set_onmessage(Some(obey.into_js_value().unchecked_ref()));
}

/// Takes one step at a time, until the first order comes.
fn rehearse(mut steps: impl Iterator<Item = ()> + 'static, idle: Rc<Cell<bool>>) {
    Timeout::new(0, move || {
        if idle.get() && steps.next().is_some() {
            rehearse(steps, idle);
        }
    })
    .forget();
}

fn obey(message: JsValue, shelf: &mut Shelf) {
    let (order, parcels) = unpack::<Order>(message);
    order.forget.iter().for_each(|key| drop(shelf.remove(key)));
    let mut unread = String::new();
    for (tag, data) in order.brought.iter().zip(parcels) {
        match open(tag, &data) {
            Ok(bulk) => drop(shelf.insert(tag.key, Arc::new(bulk))),
            Err(cause) => unread = cause,
        }
    }

    let (mut reply, mut parcels, begun) = (Reply::default(), Vec::new(), now());
    for (key, task) in &order.jobs {
        let mut finished = Finished { key: *key, value: Err(unread.clone()), made: Vec::new() };
        if task.inputs().iter().all(|input| shelf.contains_key(input)) {
            let done = task
                .run(shelf, &mut |value| send(Reply { partial: Some((*key, value)), ..Reply::default() }, Vec::new()));
            finished.value = Ok(done.value);
            for (key, bulk) in done.made {
                let (tag, data) = wrap(key, &bulk);
                shelf.extend((!tag.raw).then(|| (key, Arc::new(bulk))));
                finished.made.push(tag);
                parcels.push(data);
            }
        }
        reply.finished.push(finished);
        if now() - begun > PATIENCE {
            break;
        }
    }
    if !order.jobs.is_empty() {
        send(reply, parcels);
    }
    order.brought.iter().filter(|tag| tag.raw).for_each(|tag| drop(shelf.remove(&tag.key)));
}

fn send(reply: Reply, parcels: Vec<JsValue>) {
    let memory = wasm_bindgen::memory().unchecked_into::<js_sys::WebAssembly::Memory>().buffer();
    let memory = memory.unchecked_into::<js_sys::ArrayBuffer>().byte_length().into();
    let buffers: Array = parcels.iter().filter_map(JsCast::dyn_ref).map(Uint8Array::buffer).collect();
    scope().post_message_with_transfer(&pack(&Reply { memory, ..reply }, parcels), &buffers).unwrap_throw();
}

fn open(tag: &Tag, data: &JsValue) -> Result<Bulk, String> {
    let bytes = match data.dyn_ref::<Blob>() {
        Some(blob) => {
            if tag.raw {
                LIMITS.check_size("", blob.size() as u64).map_err(|error| error.cause)?;
            }
            let read = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(blob));
            Uint8Array::new(&read.map_err(|_| "a file was changed or moved since it was added; add it again")?.into())
                .to_vec()
        }
        None => data.unchecked_ref::<Uint8Array>().to_vec(),
    };
    Ok(if tag.raw { Bulk::Bytes(bytes) } else { postcard::from_bytes(&bytes).unwrap_throw() })
}

fn wrap(key: Key, bulk: &Bulk) -> (Tag, JsValue) {
    let (raw, bytes) = match bulk {
        Bulk::Bytes(bytes) => (true, Uint8Array::from(bytes.as_slice())),
        _ => {
            // Sized first, since a growing buffer would take up to twice the room.
            let mut encoded = vec![0; postcard::experimental::serialized_size(bulk).unwrap_throw()];
            (false, Uint8Array::from(&*postcard::to_slice(bulk, &mut encoded).unwrap_throw()))
        }
    };
    let tag = Tag { key, size: bytes.length().into(), raw };
    (tag, if tag.size > SMALL as u64 { blob(&bytes, "").into() } else { bytes.into() })
}

//! The one list of the kinds of job. Each is defined beside the analysis that asks for it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::analysis::alignment::Align;
use crate::analysis::difference::{Differ, WriteDifference};
use crate::analysis::drawing::Draw;
use crate::analysis::findings::Conclude;
use crate::analysis::group_differences::CompareGroups;
use crate::analysis::matrix::{Arrange, TestGroups};
use crate::analysis::profile::Describe;
use crate::analysis::scoring::{Explain, Permute, Rate, Summarise};
use crate::analysis::vote::{ClusterMethods, Vote};
use crate::hot;
use crate::plan::{Done, Key, Shelf, Work, Workbench};
use crate::project::derive::{Derive, ShareLabels};
use crate::project::open::Open;
use crate::project::recipe::Make;
use crate::project::workspace::Save;
use crate::teach::Sketch;

/// A kind of job that is in the list.
pub trait Listed: Work + Into<Task> {
    fn output(value: &Value) -> Option<Arc<Self::Output>>;
}

macro_rules! tasks {
    ($($work:ident),* $(,)?) => {
        /// Any job.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum Task {
            $($work(Box<$work>)),*
        }

        /// The result of any job.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum Value {
            $($work(Arc<<$work as Work>::Output>)),*
        }

        impl Task {
            /// Does the job. `shelf` must hold its inputs. A long search passes its best so far to `report`.
            pub fn run(&self, shelf: &Shelf, report: &mut dyn FnMut(Value)) -> Done {
                let mut bench = Workbench::new(shelf, report);
                let value = match self {
                    $(Task::$work(work) => Value::$work(hot::call(|| Arc::new(work.run(&mut bench))))),*
                };
                Done { value, made: bench.made }
            }

            pub fn inputs(&self) -> Vec<Key> {
                match self { $(Task::$work(work) => work.inputs()),* }
            }

            pub fn label(&self, name: &dyn Fn(Key) -> String) -> String {
                match self { $(Task::$work(work) => work.label(name)),* }
            }

            pub fn effort(&self) -> f64 {
                match self { $(Task::$work(work) => work.effort()),* }
            }
        }

        $(
            impl From<$work> for Task {
                fn from(work: $work) -> Task {
                    Task::$work(Box::new(work))
                }
            }

            impl Listed for $work {
                fn output(value: &Value) -> Option<Arc<Self::Output>> {
                    match value {
                        Value::$work(output) => Some(output.clone()),
                        _ => None,
                    }
                }
            }
        )*
    };
}

tasks! {
    Open, Make, Sketch, Derive, ShareLabels, Save,
    Summarise, Rate, Explain, Permute, Describe,
    Vote, ClusterMethods, Conclude, Arrange, TestGroups, CompareGroups,
    Differ, WriteDifference, Draw, Align,
}

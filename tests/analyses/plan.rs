//! What is computed, what is computed again, and what is forgotten.

use netkin::plan::Bulk;
use netkin::tasks::Task;

use super::*;

/// The labels of the jobs that the report still needs, sorted.
fn work(desk: &mut Desk) -> Vec<String> {
    let jobs = desk.finish(false).1;
    let loaded = desk.load();
    let name = |id| loaded.networks.iter().find(|entry| entry.info.id == id).map_or("?".into(), |e| e.name.clone());
    let mut labels: Vec<_> = jobs.iter().map(|job| job.task.label(&name)).collect();
    labels.sort();
    labels
}

/// Sweeps as the page does, and counts the networks that are left.
fn sweep(desk: &mut Desk) -> usize {
    let in_use = desk.pass(false).1.in_use;
    let live = desk.store.results.sweep(desk.project.files(), &in_use);
    desk.store.shelf.retain(|key, _| live.contains(key));
    desk.store.shelf.values().filter(|bulk| matches!(***bulk, Bulk::Network(_))).count()
}

#[test]
fn an_added_network_costs_only_what_is_new() {
    let mut desk = Desk::new(five(), "view=matrix methods=netsimile,netsimile-dist,jaccard");
    desk.finish(false).0.unwrap();
    desk.add("new.csv", drawn("random:20:3", 9));
    let (own, others): (Vec<_>, Vec<_>) = work(&mut desk).into_iter().partition(|label| label.contains("new"));
    // It is read, summarised once for two measures, and scored against five networks by three.
    assert_eq!(own.len(), 1 + 1 + 5 * 3, "{own:?}");
    assert_eq!(others, ["clustering the networks"]);
}

#[test]
fn moving_alpha_costs_only_the_bayesian_scores() {
    let mut desk = Desk::new(five().into_iter().take(2), "methods=all permutations=19");
    let before = desk.json();
    desk.set("alpha=0.5");
    let again = work(&mut desk);
    assert!(again.len() == 3 && again.iter().all(|label| label.starts_with("Bayesian")), "{again:?}");
    assert_ne!(desk.json()["scores"]["bayes"], before["scores"]["bayes"]);
    desk.set("alpha=0.9");
    assert!(work(&mut desk).is_empty());
    desk.set("permutations=29");
    assert!(matches!(&desk.finish(false).1[..], [Job { task: Task::Permute(_), .. }]));
}

#[test]
fn no_option_leaves_a_stale_result() {
    let files = [("a.csv", "ab3 bc ac2 cd de-2 ef fg eg hi"), ("b.csv", "Ab4 bc ce2 ef af cd dg xy")];
    let desk = |options: &str| Desk::new(files.map(|(path, words)| (path, links(words))), options);
    let (mut warm, mut so_far) = (desk("permutations=19"), "permutations=19".to_owned());
    let mut last = warm.json();
    let options = "seed=2 samples=15 walks=9 permutations=39 alpha=0.6 beta=0.7 noise=0.5 floor=0.85 repeats=2 \
        ignore-case=yes negative=drop shared-nodes=yes threshold=2 largest-component=yes reference=b";
    for option in options.split_whitespace() {
        warm.set(option);
        so_far += &format!(" {option}");
        let now = warm.json();
        assert_eq!(now, desk(&so_far).json(), "{option}");
        assert_ne!(
            now["scores"].to_string() + &now["networks"].to_string(),
            last["scores"].to_string() + &last["networks"].to_string(),
            "{option}"
        );
        last = now;
    }
}

#[test]
fn a_sweep_forgets_what_was_removed_and_keeps_the_rest() {
    let mut desk = Desk::new(five(), "methods=netsimile,jaccard baselines=yes");
    desk.finish(false).0.unwrap();
    assert_eq!(sweep(&mut desk), 5 + 2);
    let loaded = desk.load();
    desk.project.remove(&loaded.find("c").unwrap().place, &loaded);
    desk.finish(false).0.unwrap();
    assert_eq!(sweep(&mut desk), 4 + 2);
    assert!(work(&mut desk).is_empty());
    desk.add("c.csv", &five()[2].1);
    assert!(work(&mut desk).contains(&"node features of c".into()));
    desk.project.sources.clear();
    sweep(&mut desk);
    assert!(desk.store.shelf.is_empty());
}

#[test]
fn a_sweep_forgets_old_preparations() {
    let mut desk = Desk::new(five(), "methods=degree");
    for percent in [2, 4, 6] {
        desk.set(&format!("threshold={percent}%"));
        desk.finish(false).0.unwrap();
        assert_eq!(sweep(&mut desk), 5 + 5);
    }
}

#[test]
fn a_failed_baseline_costs_only_its_own_scores() {
    let mut desk = Desk::new(five(), "methods=degree,density baselines=yes");
    desk.load();
    for job in desk.pass(false).1.jobs.iter().filter(|job| matches!(job.task, Task::Derive(_))) {
        desk.store.results.insert(job, Err("out of memory".into()), Vec::new());
    }
    let scored =
        |report: Value| report["scores"]["degree"].as_array().unwrap().iter().filter(|s| s.is_number()).count();
    assert_eq!(desk.json()["consensus"]["order"].as_array().unwrap().len(), 6);
    assert_eq!(scored(desk.json()), 4);
    desk.store.results.retry();
    assert_eq!(scored(desk.json()), 6);
}

#[test]
fn a_failed_preparation_costs_only_its_own_network() {
    let mut desk = Desk::new(five(), "methods=degree");
    desk.load();
    desk.set("threshold=5%");
    let job = desk.pass(false).1.jobs.remove(2);
    desk.store.results.insert(&job, Err("out of memory".into()), Vec::new());
    assert_eq!(desk.json()["candidates"], serde_json::json!(["b", "d", "e"]));
    assert_eq!(desk.load().files.pop().unwrap().error.unwrap(), "c: it could not be prepared: out of memory");
}

#[test]
fn extras_wait_for_the_scores() {
    let mut desk = Desk::new(five().into_iter().take(2), "methods=netsimile,jaccard");
    loop {
        let (plain, full) = (desk.pass(false).1, desk.pass(true).1);
        if plain.jobs.is_empty() {
            break assert!(full.waiting == 0 && !full.jobs.is_empty());
        }
        assert_eq!(plain.keys, full.keys);
        desk.run(&plain.jobs[0]);
    }
}

/// The report after passes that each look up about `allowance` scores, and the most jobs that one of those asked for.
fn briefly(desk: &mut Desk, allowance: usize) -> (Value, usize) {
    let (loaded, mut most) = (&desk.load(), 0);
    loop {
        let mut plan = Plan::new(&desk.store.results, false).brief(allowance);
        let report = Question { loaded, request: &desk.request, limits: &Limits::PAGE }.answer(&mut plan);
        let needs = plan.finish();
        if needs.jobs.is_empty() && !needs.cut_short {
            assert_eq!(needs.waiting, 0);
            return (serde_json::to_value(report.unwrap()).unwrap(), most);
        }
        most = most.max(needs.jobs.iter().filter(|job| matches!(job.task, Task::Rate(_))).count());
        needs.jobs.iter().for_each(|job| desk.run(job));
    }
}

#[test]
fn brief_passes_end_in_the_same_report() {
    for (view, longest_row) in [("matrix", 4), ("rank", 4), ("study", 6), ("timeline", 14)] {
        let options = format!("view={view} methods=degree,netsimile,im-in,jaccard repeats=2");
        let (mut brief, mut whole) = (Desk::new(five(), &options), Desk::new(five(), &options));
        for change in ["seed=1", "seed=5", "threshold=8%"] {
            brief.set(change);
            whole.set(change);
            let (report, most) = briefly(&mut brief, 3);
            assert_eq!(report, whole.json(), "{view}, {change}");
            assert!(most < 3 + longest_row, "{view}: {most}");
        }
        // Scores that are known, but were never gathered, take passes and no jobs.
        assert_eq!(briefly(&mut whole, 3), (whole.json(), 0), "{view}");
    }
}

#[test]
fn the_playground_starts_no_slower_measure_until_the_cheap_scores_are_in() {
    let mut desk = Desk::new(five(), "view=playground methods=netsimile,degree,jaccard,bfs damage=20");
    let loaded = &desk.load();
    for _ in 0..20 {
        let mut plan = Plan::new(&desk.store.results, false);
        let report = Question { loaded, request: &desk.request, limits: &Limits::PAGE }.answer(&mut plan).unwrap();
        let scores = &serde_json::to_value(report).unwrap()["scores"];
        let jobs = plan.finish().jobs;
        if jobs.is_empty() {
            return assert!(["netsimile", "bfs"].iter().all(|id| scores[id].is_number()), "{scores}");
        }
        if ["degree", "jaccard"].iter().any(|id| scores[id].is_null()) {
            let slow = |job: &&Job| matches!(job.task, Task::Summarise(_)) && job.task.effort() >= 1.0;
            assert_eq!(jobs.iter().filter(slow).count(), 0);
        }
        jobs.iter().for_each(|job| desk.run(job));
    }
    panic!("the playground never finished");
}

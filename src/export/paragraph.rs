//! A methods paragraph: what a colleague needs to get the same digits.

use crate::analysis::{Question, Report};
use crate::measure::{STUDY_PAPER, Trait};
use crate::network::prepare::Negative;
use crate::numeric::order::Order;
use crate::project::open::Holds;
use crate::project::recipe::{CLASSICS, Recipe};
use crate::read::path::stem;
use crate::request::{Preparation, Threshold, View};
use crate::words::{count, list};

/// The paragraph and its numbered references, as plain text.
pub fn paragraph<'a>(
    question: &Question,
    report: Option<&Report>,
    recipes: impl Iterator<Item = &'a Recipe>,
) -> String {
    let (request, view) = (question.request, question.view());
    let (sampling, priors) = (request.settings.sampling, request.settings.priors);
    let measures = match report {
        _ if view == View::Consensus => Vec::new(),
        Some(Report::Matrix(matrix)) => matrix.similarity.0.iter().map(|row| row.0).collect(),
        Some(Report::Timeline(timeline)) => {
            timeline.families.iter().flat_map(|family| &family.1.to_usual.0).map(|row| row.0).collect()
        }
        _ => request.measures(view),
    };
    let mut references: Vec<&str> = Vec::new();
    let mut cite = |source: &'static str| {
        let place = references.iter().position(|&known| known == source).unwrap_or(references.len());
        references.extend((place == references.len()).then_some(source));
        place + 1
    };

    let version = env!("CARGO_PKG_VERSION");
    let mut text = match view {
        View::Consensus => format!("The scores were analysed with Netkin {version}, with the seed {}.", sampling.seed),
        _ => format!("The networks were compared with Netkin {version}, with the seed {}.", sampling.seed),
    };
    for recipe in recipes {
        text += &match recipe {
            Recipe::Classic(index) => format!(
                " {} is from [{}], as NetworkX ships it.",
                recipe.name(),
                cite(CLASSICS[*index as usize].credit)
            ),
            Recipe::Model(..) => format!(" A network was generated as {recipe}."),
        };
    }
    for file in &question.loaded.files {
        match file.holds() {
            Some(Holds::Nodes(_)) => text += &format!(" The table of nodes {} was applied.", stem(&file.place.path)),
            Some(Holds::Mapping(_)) => text += &format!(" Labels were mapped by the table {}.", stem(&file.place.path)),
            _ => {}
        }
    }
    text += &preparation(&request.preparation);
    let mut cited: Vec<_> =
        measures.iter().map(|measure| (cite(measure.citation), measure.name.replace(',', ""))).collect();
    cited.order_by_key(|(source, _)| *source);
    if !measures.is_empty() {
        let named: Vec<_> = cited
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| format!("{} [{}]", list(same.iter().map(|one| &one.1)), same[0].0))
            .collect();
        text += &format!(" Similarity was measured by {}.", named.join("; "));
    }
    if measures.iter().any(|measure| measure.has(Trait::Sampled)) {
        text += &format!(
            " Sampled measures drew {} communities of up to {} nodes, or as many nodes, from each network, and {} walks of each length.",
            sampling.samples, sampling.community_size, sampling.walks
        );
    }
    if measures.iter().any(|measure| measure.has(Trait::Bayesian)) {
        text += &format!(
            " The Bayesian metric used α = {}, β = {}, η = {} and a floor of {}.",
            priors.alpha, priors.beta, priors.noise, priors.floor
        );
    }
    let shuffles = count(sampling.permutations);
    match view {
        View::Rank | View::Study | View::Consensus => {
            text += &format!(
                " Rankings were compared by Kendall distance, clustered by complete linkage, and combined by the Kemeny-Young method [{}].",
                cite(STUDY_PAPER)
            );
            if view == View::Study || (view == View::Rank && request.baselines) {
                text += " Each reference was also ranked against two baselines, with 5% of its links deleted and 5% rewired.";
            }
        }
        View::Matrix
            if let Some(Report::Matrix(matrix)) = report
                && !matrix.group_test.is_empty() =>
        {
            text += &format!(
                " Groups were compared by PERMANOVA [{}] on 1 − similarity, with {shuffles} permutations and Holm's correction over the measures.",
                cite("Anderson (2001), A new method for non-parametric multivariate analysis of variance")
            );
            if matrix.group_differences.is_some() {
                text += " Links and nodes had Kruskal-Wallis tests, with the false discovery rate controlled by the method of Benjamini and Hochberg.";
            }
        }
        View::Timeline if let Some(Report::Timeline(timeline)) = report => {
            let width =
                timeline.every.map(|every| format!(" Rows were sliced by {every}, in the time zone {}.", request.zone));
            text += &width.unwrap_or_default();
            text += " Slices were ordered by the Kemeny-Young consensus on their median similarity to the four whole slices before.";
        }
        View::Compare if measures.iter().any(|measure| measure.method.p_value().is_some()) => {
            text += &format!(" Permutation tests used up to {shuffles} shuffles.");
        }
        _ => {}
    }
    if request.repeats > 1 && matches!(view, View::Compare | View::Rank | View::Study) {
        text += &format!(" Intervals hold the middle 95% of the scores under {} consecutive seeds.", request.repeats);
    }
    if request.align && view == View::Compare {
        text += " Nodes were aligned from structure alone, by searching for the matching with the most shared links.";
    }
    let references: String =
        (1..).zip(references).map(|(place, source)| format!("[{place}] {}.\n", source.trim_end_matches('.'))).collect();
    format!("{text}\n\n{references}")
}

fn preparation(preparation: &Preparation) -> String {
    let steps = [
        preparation.ignore_case.then(|| "letter case in labels was ignored".into()),
        (preparation.negative == Negative::Drop).then(|| "links of negative weight were dropped".into()),
        (preparation.negative == Negative::Absolute).then(|| "weights were made absolute".into()),
        preparation.shared_nodes.then(|| "only the nodes that all networks share were kept".into()),
        preparation.threshold.map(|threshold| match threshold {
            Threshold::Weight(weight) => format!("links of absolute weight below {weight} were dropped"),
            Threshold::Percent(percent) => format!("the strongest links were kept up to a density of {percent}%"),
            Threshold::Equal => "the strongest links were kept up to the density of the sparsest network".into(),
        }),
        preparation.largest_component.then(|| "only the largest component was kept".into()),
    ];
    let steps: Vec<String> = steps.into_iter().flatten().collect();
    if steps.is_empty() { String::new() } else { format!(" First, {}.", list(steps)) }
}

//! What the names of columns say. A name is compared by its key: its letters and digits, in lower case.

const SOURCES: &str = "source from src sender origin orig ego parent bait regulator tf citing follower caller payer \
                       exporter reporter presynaptic pre startnode startid subject";
const TARGETS: &str = "target to dst dest destination tgt trg receiver recipient alter child prey cited followee callee \
                       payee importer partner postsynaptic post endnode endid sink object";
/// What comes before 1 and 2, or A and B, in the names of a pair of ends.
const STEMS: &str = "node vertex protein gene id name user person actor author interactor item entity member symbol \
                     character country city species region roi neuron word player team account label";
/// What programs call columns that have no name.
const PLACEHOLDERS: &str = "v x var col column field";
const WEIGHTS: &str = "weight weights edgeweight linkweight combinedscore value";
const AMOUNTS: &str =
    "strength score count amount freq frequency sign w wt n correlation similarity rating flow volume";
const TIMES: &str = "time timestamp date datetime t ts when epoch unixtime createdat sentat day month year start";
const DIRECTIONS: &str = "type direction directed edgetype";
const INDEXES: &str = "id index idx key row no unnamed0 edgeid rowid x";
const OTHERS: &str = "name label layer group network interaction relation";

#[inline(never)]
pub fn key(name: &str) -> String {
    name.chars().take(100).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The keys of the first columns. Only a matrix has more, and its names are labels.
pub fn keys<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    names.take(128).map(key).collect()
}

#[inline(never)]
pub fn is_in(key: &str, words: &str) -> bool {
    words.split(' ').any(|word| word == key)
}

/// What is left of `key` without one of `words` at its start or its end.
fn without<'a>(key: &'a str, words: &'a str) -> impl Iterator<Item = &'a str> {
    words.split(' ').flat_map(|word| [key.strip_prefix(word), key.strip_suffix(word)]).flatten()
}

/// The stem of names such as `node1` and `node2`.
pub fn numbered_stem<'a>(first: &'a str, second: &str) -> Option<&'a str> {
    let pairs = [('1', '2'), ('a', 'b'), ('i', 'j')];
    pairs.into_iter().find_map(|(a, b)| first.strip_suffix(a).filter(|&stem| second.strip_suffix(b) == Some(stem)))
}

/// The two columns whose names make a pair of ends. Plain names come before those such as `source_id`.
pub fn ends(keys: &[String]) -> Option<[usize; 2]> {
    // Rows of numbers are common here, and are no names.
    let named: Vec<_> = (0..keys.len()).filter(|&i| keys[i].contains(char::is_alphabetic)).collect();
    let rests = |i: usize, words| without(&keys[i], words).collect::<Vec<_>>();
    let is_stem = |stem: &str| without(stem, STEMS).next().is_some() && !keys.contains(&format!("{stem}3"));
    let rank = |source_rests: &[&str], [i, j]: [usize; 2]| match source_rests
        .iter()
        .find(|rest| rests(j, TARGETS).contains(rest))
    {
        Some(&"") => Some(0),
        Some(rest) if !is_time(rest) && weight_rank(rest).is_none() => Some(1),
        _ => numbered_stem(&keys[i], &keys[j]).is_some_and(is_stem).then_some(1),
    };
    let word_order = |[i, j]: [usize; 2]| {
        let place = |key: &str, words: &str| words.split(' ').position(|word| word == key).unwrap_or(99);
        place(&keys[i], SOURCES) + place(&keys[j], TARGETS)
    };
    let mut ranked = Vec::new();
    for &i in &named {
        let source_rests = rests(i, SOURCES);
        if !source_rests.is_empty() || keys[i].strip_suffix(['1', 'a', 'i']).is_some_and(is_stem) {
            let pairs = named.iter().filter(|&&j| j != i).map(|&j| [i, j]);
            ranked.extend(pairs.filter_map(|pair| Some((rank(&source_rests, pair)?, word_order(pair), pair))));
        }
    }
    ranked.into_iter().min().map(|(.., ends)| ends)
}

/// Whether a row names two ends, or has the names that programs make up.
pub fn is_header(keys: &[String]) -> bool {
    let made_up = |pair: &[String]| numbered_stem(&pair[0], &pair[1]).is_some_and(|stem| is_in(stem, PLACEHOLDERS));
    keys.windows(2).take(2).any(made_up) || ends(keys).is_some()
}

/// Whether a name is so common in headers, and so rare as a label, that it marks its row as the header.
pub fn is_known(key: &str) -> bool {
    let is_listed = [WEIGHTS, AMOUNTS, TIMES, DIRECTIONS, OTHERS, "source target from sender id node"];
    key.len() > 1 && is_listed.iter().any(|words| is_in(key, words))
}

pub fn is_target(key: &str) -> bool {
    is_in(key, "target to dst receiver")
}

pub fn is_source(key: &str) -> bool {
    is_in(key, "source from src sender")
}

/// Lower ranks are the likelier weights.
pub fn weight_rank(key: &str) -> Option<usize> {
    let listed = WEIGHTS.split(' ').chain(AMOUNTS.split(' ')).position(|word| word == key);
    listed.or_else(|| key.contains("weight").then_some(WEIGHTS.split(' ').count()))
}

pub fn is_weight(key: &str) -> bool {
    is_in(key, WEIGHTS)
}

pub fn is_time(key: &str) -> bool {
    is_in(key, TIMES) || key.starts_with("timestamp") || without(key, "date").next().is_some_and(|rest| rest.len() > 3)
}

pub fn is_direction(key: &str) -> bool {
    is_in(key, DIRECTIONS)
}

pub fn is_index(key: &str) -> bool {
    key.is_empty() || is_in(key, INDEXES)
}

/// Whether a column's numbers name or sort things, and do not measure them.
pub fn is_code(key: &str) -> bool {
    let kinds = "type layer group class category label week end book season wave period step";
    is_in(key, INDEXES) || is_in(key, kinds) || ["id", "code", "index"].iter().any(|end| key.ends_with(end))
}

pub fn is_total(label: &str) -> bool {
    label.len() < 13 && is_in(&key(label), "total totals grandtotal sum")
}

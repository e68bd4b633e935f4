use super::*;

const FILE: [(u64, &str); 4] = [(1, "政治"), (2, "政治"), (3, "経済"), (4, "経済")];

fn teach(catalogue: &mut Catalogue, rows: &[(u64, &str)]) -> Learning {
    let examples: Vec<_> =
        rows.iter().map(|&(key, label)| Example { key, label, shown: 0 }).collect();
    catalogue.learn(&examples, |_| Default::default()).unwrap()
}

fn taught(rows: &[(u64, &str)]) -> Catalogue {
    let mut catalogue = Catalogue::default();
    teach(&mut catalogue, rows);
    catalogue
}

fn names(catalogue: &Catalogue) -> Vec<&str> {
    catalogue
        .lessons()
        .iter()
        .map(|lesson| &*catalogue.cluster(lesson.cluster).unwrap().name)
        .collect()
}

fn rename(catalogue: &mut Catalogue, old: &str, new: &str) {
    let cluster = catalogue.named(old).unwrap().id;
    catalogue.rename(&[(Target { cluster, subtopic: None }, new)]).unwrap();
}

#[test]
fn the_same_file_again_undoes_no_correction_or_split() {
    let mut catalogue = taught(&FILE);
    teach(&mut catalogue, &[(1, "経済")]);
    catalogue.split(catalogue.named("経済").unwrap().id, &[4]);
    assert_eq!(teach(&mut catalogue, &FILE).changed, 0);
    assert_eq!(names(&catalogue), ["経済", "政治", "経済", ""]);
}

#[test]
fn a_changed_label_holds_even_when_it_is_changed_back() {
    let mut catalogue = taught(&FILE);
    for label in ["経済", "政治"] {
        teach(&mut catalogue, &FILE.map(|(key, own)| (key, if key == 1 { label } else { own })));
        assert_eq!(names(&catalogue)[0], label);
    }
}

#[test]
fn a_former_name_still_means_its_cluster() {
    let mut catalogue = taught(&FILE);
    rename(&mut catalogue, "政治", "行政");
    assert_eq!(teach(&mut catalogue, &[(5, "政治")]).renamed, [("政治".into(), "行政".into())]);
    catalogue.merge(&[0, 1]).unwrap();
    teach(&mut catalogue, &[(6, "経済"), (7, "政治")]);
    assert_eq!(catalogue.ids(), [0]);
}

#[test]
fn a_name_that_format_2_forgot_is_known_by_its_examples() {
    let mut catalogue =
        taught(&FILE.map(|(key, label)| (key, if key < 3 { "行政" } else { label })));
    catalogue.lessons.iter_mut().for_each(|lesson| lesson.statements.clear());
    teach(&mut catalogue, &FILE);
    assert_eq!(names(&catalogue), ["行政", "行政", "経済", "経済"]);
}

#[test]
fn two_labels_for_one_text_are_settled_alike_in_any_order() {
    let (one, other) = ([(1, "経済"), (1, "政治")], [(1, "政治"), (1, "経済")]);
    assert_eq!(names(&taught(&one)), names(&taught(&other)));
    assert_eq!(teach(&mut Catalogue::default(), &one).conflicts.len(), 1);
}

#[test]
fn only_a_model_that_has_every_decision_may_replace_another() {
    let first = taught(&FILE);
    let (mut renamed, mut corrected) = (first.clone(), first.clone());
    rename(&mut renamed, "政治", "行政");
    teach(&mut corrected, &[(1, "経済")]);
    let grown = taught(&[&FILE[..], &[(5, "運動")]].concat());
    for (new, stored, loss) in [
        (&renamed, &first, None),
        (&grown, &first, None),
        (&first, &Catalogue::default(), None),
        (&corrected, &renamed, Some("names")),
        (&grown, &corrected, Some("examples")),
        (&Catalogue::default(), &first, Some("names and examples")),
    ] {
        assert_eq!(new.loss_of(stored).as_deref(), loss);
    }
}

#[test]
fn an_older_workbook_undoes_no_later_one() {
    let mut catalogue = taught(&FILE);
    for (label, shown) in [("経済", 7), ("政治", 8), ("経済", 7)] {
        catalogue.learn(&[Example { key: 1, label, shown }], |_| Default::default()).unwrap();
    }
    assert_eq!(names(&catalogue)[0], "政治");
}

#[test]
fn the_same_file_again_brings_no_dropped_category_back() {
    let mut catalogue = taught(&FILE);
    catalogue.drop_clusters(&[catalogue.named("政治").unwrap().id]).unwrap();
    teach(&mut catalogue, &FILE);
    assert_eq!(names(&catalogue), ["経済", "経済"]);
    teach(&mut catalogue, &FILE[..2]);
    assert_eq!(catalogue.ids().len(), 2);
}

//! `tripole census`.

use crate::support::Folder;

#[test]
fn a_census_has_a_row_for_each_distance_and_draws_them() {
    let folder = Folder::new();
    let ran = folder.run("census --goal eo --format csv --plot eo.svg").exits(0);
    let rows = ran.says("2,048 positions; the mean distance is 4.609, the greatest 7").stdout;
    assert_eq!(rows, "distance,count\n0,1\n1,2\n2,25\n3,202\n4,620\n5,900\n6,285\n7,13\n");
    assert_eq!(folder.read("eo.svg").matches("fill=\"#0072B2\"").count(), 8);
}

#[test]
fn a_census_that_does_not_fit_offers_the_first_depths() {
    let folder = Folder::new();
    let refusal = folder.run("census --memory 2MB").exits(2).says("needs about 1.1e19 bytes");
    assert!(refusal.says("--depth 4 counts the first distances").stdout.is_empty());
    let rows = folder.run("census --memory 2MB --depth 4").exits(0).stdout;
    assert_eq!(rows, "0\t1\n1\t18\n2\t243\n3\t3240\n4\t43239\n");
}

#[test]
fn a_2x2x2_counts_once_however_it_is_held() {
    let rows =
        Folder::new().run("census --puzzle 222 --moves U,R,F,D,L,B --depth 3").exits(0).stdout;
    assert_eq!(rows, "0\t1\n1\t9\n2\t54\n3\t321\n");
}

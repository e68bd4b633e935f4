//! The clustering that suits dense points, or sparse rows.

use crate::sample::FitInput;
use ndarray::Array2;
use shiwake_clustering::{
    Centres, Choice, K, Linkage, Settings, choose_k, fit_k_means, fit_topics,
};
use shiwake_model::{Coordinates, Error};

/// The clusters that all rows form by themselves.
pub(crate) fn free_clusters(input: FitInput, k: K) -> Result<(Centres, Choice), Error> {
    let located = &input.sample.located;
    search(&located.rows, located.unsmoothed.as_ref(), &Settings { k, ..input.config.clustering })
}

/// Settles k, and finds that many centres. `unsmoothed` are the same points before smoothing.
pub(crate) fn search(
    rows: &Coordinates,
    unsmoothed: Option<&Array2<f32>>,
    settings: &Settings,
) -> Result<(Centres, Choice), Error> {
    let mut choice = match settings.k {
        K::Fixed(k) => Choice::only(k, false),
        _ => {
            let dense = rows.dense(settings.seed);
            // A sketch of sparse rows may have fewer different points than they have.
            choose_k(&dense, unsmoothed.unwrap_or(&dense), Linkage::Angle, settings)
                .or_else(|few| rows.points().require(few.k).map(|()| Choice::only(few.k, true)))
                .map_err(Error::too_few("articles"))?
        }
    };
    if choice.automatic {
        choice.chosen = rows.points().distinct(choice.chosen);
    }
    let centres = match rows {
        Coordinates::Dense(points) if settings.merging => {
            fit_topics(points, unsmoothed.unwrap_or(points), choice.chosen, settings)
        }
        _ => fit_k_means(rows.points(), choice.chosen, settings),
    };
    Ok((centres.map_err(Error::too_few("articles"))?, choice))
}

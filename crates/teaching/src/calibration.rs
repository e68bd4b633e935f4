//! Scores to probabilities.

/// The sharpness that news of a few categories usually has. It stands until examples say otherwise.
const USUAL_SHARPNESS: f32 = 5.0;
/// How many nats of evidence it takes to move the sharpness by a factor of e.
const PRIOR_STRENGTH: f32 = 4.0;

/// The softmax of `scores` times `sharpness`.
pub fn shares(scores: &[f32], sharpness: f32) -> Vec<f32> {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let powers: Vec<f32> = scores.iter().map(|score| ((score - best) * sharpness).exp()).collect();
    let total: f32 = powers.iter().sum();
    powers.into_iter().map(|power| power / total).collect()
}

/// The sharpness under which held-out examples, each with its scores and its category, are likeliest.
pub(crate) fn sharpness(trials: &[(Vec<f32>, usize)]) -> f32 {
    let cost = |&step: &f32| {
        let surprise = |(scores, category): &(Vec<f32>, usize)| {
            // A wrong label must not flatten every probability.
            -(shares(scores, USUAL_SHARPNESS * step.exp())[*category] + 0.002).ln()
        };
        trials.iter().map(surprise).sum::<f32>() + PRIOR_STRENGTH * step * step
    };
    let steps = (-20..=20).map(|step| step as f32 / 14.0).map(|step| (cost(&step), step));
    USUAL_SHARPNESS * steps.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1.0, |(_, step)| step.exp())
}

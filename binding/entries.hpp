#pragma once
// The kernels' entry points. src/native/addon.ts declares their arguments and replies.
// Each checks and copies its arguments; one that returns a Job finishes on the pool.

#include "arguments.hpp"
#include "reply.hpp"

namespace shapefit::binding {

Job describe_contexts(const Arguments& arguments);
Job condition_costs(const Arguments& arguments);
Job fit_pairs(const Arguments& arguments);

Job describe_figures(const Arguments& arguments);
Job measure_figures(const Arguments& arguments);
Job compare_figures(const Arguments& arguments);
Job sign_sketches(const Arguments& arguments);

Reply hold_signatures(const Arguments& arguments);
Job shortlist_signatures(const Arguments& arguments);
Job diffuse(const Arguments& arguments);
Job overlap_walks(const Arguments& arguments);
Job cluster_points(const Arguments& arguments);

Job index_points(const Arguments& arguments);
Reply pick_points(const Arguments& arguments);
Job thin_points(const Arguments& arguments);
Job nearest_points(const Arguments& arguments);
Job vote_for_poses(const Arguments& arguments);

Job fit_em(const Arguments& arguments);
Job fit_surfaces(const Arguments& arguments);
Job fit_mixtures(const Arguments& arguments);
Job mixture_slope(const Arguments& arguments);

Reply apply_warp(const Arguments& arguments);

}  // namespace shapefit::binding

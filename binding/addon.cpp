#include <napi.h>

#include <exception>
#include <functional>

#include "core/processor.hpp"
#include "dispatcher.hpp"
#include "entries.hpp"

namespace shapefit::binding {
namespace {

using Entry = std::function<Napi::Value(const Arguments&)>;

Dispatcher& dispatcher(const Arguments& arguments) {
  return *arguments.env().GetInstanceData<Dispatcher>();
}

Entry on_pool(Job (*prepare)(const Arguments&)) {
  return [prepare](const Arguments& arguments) {
    const auto crew = arguments.handle<Crew>("crew");
    return dispatcher(arguments).start(arguments.env(), crew, prepare(arguments));
  };
}

Entry at_once(Reply (*run)(const Arguments&)) {
  return [run](const Arguments& arguments) { return to_object(arguments.env(), run(arguments)); };
}

Reply hire_crew(const Arguments& arguments) {
  const int threads = arguments.number("threads", 1, 4096);
  return {{"crew", Held{dispatcher(arguments).hire(threads, arguments.number("cores", 1, 4096))}}};
}

Reply cancel(const Arguments& arguments) {
  arguments.handle<Crew>("crew")->cancel();
  return {};
}

/// Frees a handle's data now: the garbage collector does not know how large it is.
Reply release(const Arguments& arguments) {
  arguments.slot("handle").reset();
  return {};
}

Napi::Object initialise(Napi::Env env, Napi::Object exports) {
  env.SetInstanceData(new Dispatcher(env));
  const auto define = [&](const char* name, const Entry& entry) {
    exports.Set(name, Napi::Function::New(env, [entry](const Napi::CallbackInfo& info) {
                  try {
                    return entry(Arguments(info[0]));
                  } catch (...) {
                    throw to_error(info.Env(), std::current_exception());
                  }
                }));
  };
  exports.Set("runsV3", runs_x86_64_v3());
  define("hireCrew", at_once(hire_crew));
  define("cancel", at_once(cancel));
  define("release", at_once(release));
  define("applyWarp", at_once(apply_warp));
  define("describeContexts", on_pool(describe_contexts));
  define("conditionCosts", on_pool(condition_costs));
  define("fitPairs", on_pool(fit_pairs));
  define("describeFigures", on_pool(describe_figures));
  define("measureFigures", on_pool(measure_figures));
  define("compareFigures", on_pool(compare_figures));
  define("signSketches", on_pool(sign_sketches));
  define("holdSignatures", at_once(hold_signatures));
  define("shortlistSignatures", on_pool(shortlist_signatures));
  define("diffuse", on_pool(diffuse));
  define("overlapWalks", on_pool(overlap_walks));
  define("clusterPoints", on_pool(cluster_points));
  define("indexPoints", on_pool(index_points));
  define("pickPoints", at_once(pick_points));
  define("thinPoints", on_pool(thin_points));
  define("nearestPoints", on_pool(nearest_points));
  define("votePoses", on_pool(vote_for_poses));
  define("fitEm", on_pool(fit_em));
  define("fitSurfaces", on_pool(fit_surfaces));
  define("fitMixtures", on_pool(fit_mixtures));
  define("mixtureSlope", on_pool(mixture_slope));
  return exports;
}

}  // namespace
}  // namespace shapefit::binding

using shapefit::binding::initialise;
NODE_API_MODULE(shapefit, initialise)

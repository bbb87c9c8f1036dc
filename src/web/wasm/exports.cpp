// What JavaScript calls; module/instance.js has the types. Messages come in through the inbox.

#include "web/wasm/web_manager.hpp"

#define EARSHOT_WASM_EXPORT(name) extern "C" __attribute__((export_name(#name)))

namespace earshot::web {
namespace {

std::vector<double> inbox;
Writer to_page;
std::unique_ptr<WebManager> manager;
LoadServer server;

}  // namespace

/// Makes room for the next message.
EARSHOT_WASM_EXPORT(inbox) double* resizeInbox(std::size_t words) {
  inbox.resize(words);
  return inbox.data();
}

// In the worklet.

EARSHOT_WASM_EXPORT(create) void createManager() {
  Reader in(inbox);
  Config config{.rate_hz = in.whole(), .seed = in.whole<std::uint64_t>()};
  // Generated config: see src/bindings.
  config.crowd = in.whole();
  config.max_sounds = in.whole();
  config.cache_mb = in.number();
  config.limiter = in.flag();
  config.right_handed = in.flag();
  config.units_per_node = in.number();
  config.doppler = in.number();
  config.speed_of_sound = in.number();
  config.block_lookups_per_step = in.whole();
  config.cluster = in.flag();
  config.cluster_gain_db = in.number();
  // End of generated config.
  manager = WebManager::make(config, to_page);
}

EARSHOT_WASM_EXPORT(call) void takeCalls() { runCalls(*manager, Reader(inbox)); }
EARSHOT_WASM_EXPORT(receive) void takeReply() { manager->loader().receive(Reader(inbox)); }
EARSHOT_WASM_EXPORT(tick) void tickManager() { manager->tick(); }
EARSHOT_WASM_EXPORT(coast) void coastManager(double seconds) { manager->coast(seconds); }
EARSHOT_WASM_EXPORT(render) const float* renderFrames(std::size_t frames) {
  return manager->render(frames);
}

// In the Worker.

EARSHOT_WASM_EXPORT(store) void storeBytes() { server.store(Reader(inbox)); }
EARSHOT_WASM_EXPORT(serve) void serveRequest() { server.serve(Reader(inbox)); }

}  // namespace earshot::web

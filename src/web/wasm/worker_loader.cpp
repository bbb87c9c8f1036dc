#include "web/wasm/worker_loader.hpp"

#include <utility>

#include "library/packs/source_reading.hpp"

namespace earshot::web {
namespace {

/// What a message to the Worker is. A graph is small, so its text goes with each request.
enum class Order : std::uint8_t { load_stored, load_graph, forget };

struct RemoteBytes {
  std::shared_ptr<const std::uint64_t> key;

  std::unique_ptr<std::istream> operator()() const { return nullptr; }
};

void putFormat(Writer& out, const SoundFormat& format) {
  out.put(format.rate_hz, format.channels, format.file_channels, format.frames, format.loop.start,
          format.loop.end);
}

SoundFormat readFormat(Reader& in) {
  return {in.whole(),
          in.whole(),
          in.whole(),
          in.whole<std::int64_t>(),
          {in.whole<std::int64_t>(), in.whole<std::int64_t>()}};
}

void putChunk(Writer& out, const Chunk& chunk) {
  out.put(chunk.frames);
  for (const std::vector<float>& samples : chunk.padded) {
    out.text({reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(float)});
  }
}

std::unique_ptr<Chunk> readChunk(Reader& in) {
  auto chunk = std::make_unique<Chunk>();
  chunk->frames = in.whole<std::int64_t>();
  for (std::vector<float>& samples : chunk->padded) {
    const std::string_view bytes = in.text();
    const auto* first = reinterpret_cast<const float*>(bytes.data());
    samples.assign(first, first + bytes.size() / sizeof(float));
  }
  return chunk;
}

}  // namespace

SoundSource remoteSource(std::string label, std::uint64_t key) {
  const auto forget = [](const std::uint64_t* last) {
    Writer().put(Order::forget, *last).send(Channel::loader);
    delete last;
  };
  return {std::move(label), RemoteBytes{{new std::uint64_t(key), forget}}};
}

void WorkerLoader::submit(LoadRequest request) { post(request, nullptr); }

std::vector<LoadReply> WorkerLoader::collect() { return std::exchange(replies_, {}); }

void WorkerLoader::probe(std::shared_ptr<const SoundSource> source, OnReply on_reply) {
  // The engine's files count from 1, so this one's decoder is not mistaken for theirs.
  post({.file_id = 0, .source = std::move(source)}, std::move(on_reply));
  post({.kind = LoadRequest::Kind::close, .file_id = 0}, nullptr);
}

void WorkerLoader::post(const LoadRequest& request, OnReply on_reply) {
  Writer out;
  const SoundSource* source = request.source.get();
  if (source && source->is_graph) {
    out.put(Order::load_graph).text(readText(*source, kMaxGraphBytes));
  } else {
    const auto* remote = source ? source->open.target<RemoteBytes>() : nullptr;
    out.put(Order::load_stored, remote ? *remote->key : 0);
  }
  out.put(request.kind, ++last_job_, request.file_id, request.channels, request.first_frame,
          request.frames, request.trusts_jumps);
  putFormat(out, request.format);
  out.send(Channel::loader);
  if (request.kind == LoadRequest::Kind::close) return;
  jobs_[last_job_] = {request.ticket, request.source, std::move(on_reply)};
}

void WorkerLoader::receive(Reader message) {
  open_files_ = message.whole<std::size_t>();
  const auto found = jobs_.extract(message.whole<std::uint64_t>());
  if (!found) return;
  const Job& job = found.mapped();
  LoadReply reply{.ticket = job.ticket,
                  .fault = message.choice<LoadFault>(),
                  .message = std::string(message.text()),
                  .format = readFormat(message),
                  .end_frame = message.whole<std::int64_t>(),
                  .trusts_jumps = message.flag()};
  // A live graph runs in the mixer, so this instance needs a copy; the Worker has found it sound.
  if (message.flag()) reply.live_graph = openSound(*job.source).live_graph;
  if (message.flag()) reply.chunk = readChunk(message);
  job.on_reply ? job.on_reply(reply) : replies_.push_back(std::move(reply));
}

void LoadServer::store(Reader message) {
  const auto key = message.whole<std::uint64_t>();
  stored_[key] =
      std::make_shared<const SoundSource>(memorySource({}, std::string(message.text()), false));
}

void LoadServer::serve(Reader message) {
  LoadRequest request;
  switch (message.choice<Order>()) {
    case Order::forget:
      stored_.erase(message.whole<std::uint64_t>());
      return;
    case Order::load_graph:
      request.source =
          std::make_shared<const SoundSource>(memorySource({}, std::string(message.text()), true));
      break;
    case Order::load_stored:
      const auto found = stored_.find(message.whole<std::uint64_t>());
      request.source = found != stored_.end() ? found->second : std::make_shared<SoundSource>();
      break;
  }
  request.kind = message.choice<LoadRequest::Kind>();
  request.ticket = message.whole<std::uint64_t>();
  request.file_id = message.whole<std::uint64_t>();
  request.channels = message.whole();
  request.first_frame = message.whole<std::int64_t>();
  request.frames = message.whole<std::int64_t>();
  request.trusts_jumps = message.flag();
  request.format = readFormat(message);

  const std::optional<LoadReply> reply = service_.serve(request);
  Writer out;
  out.put(service_.openFiles(), request.ticket);
  if (reply) {
    out.put(reply->fault).text(reply->message);
    putFormat(out, reply->format);
    out.put(reply->end_frame, reply->trusts_jumps, reply->live_graph != nullptr,
            reply->chunk != nullptr);
    if (reply->chunk) putChunk(out, *reply->chunk);
  }
  out.send(Channel::loader);
}

}  // namespace earshot::web

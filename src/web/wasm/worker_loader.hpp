#pragma once

#include <functional>
#include <map>

#include "library/load_service.hpp"
#include "web/wasm/wire.hpp"

namespace earshot::web {

/// A sound whose bytes only the Worker has, under a key. It drops them when the last copy goes.
[[nodiscard]] SoundSource remoteSource(std::string label, std::uint64_t key);

/// The worklet's side of loading: it posts each request to the Worker.
class WorkerLoader final : public Loader {
 public:
  using OnReply = std::function<void(const LoadReply&)>;

  void submit(LoadRequest request) override;
  [[nodiscard]] std::vector<LoadReply> collect() override;
  [[nodiscard]] std::size_t openFiles() const override { return open_files_; }

  /// Reads a format for someone other than the engine.
  void probe(std::shared_ptr<const SoundSource> source, OnReply on_reply);
  /// Takes a message from the Worker.
  void receive(Reader message);

 private:
  struct Job {
    std::uint64_t ticket = 0;
    std::shared_ptr<const SoundSource> source;
    OnReply on_reply;
  };

  void post(const LoadRequest& request, OnReply on_reply);

  std::map<std::uint64_t, Job> jobs_;
  std::uint64_t last_job_ = 0;
  std::vector<LoadReply> replies_;
  std::size_t open_files_ = 0;
};

/// The Worker's side, in an instance of the module of its own.
class LoadServer {
 public:
  /// Takes a key and a sound's bytes.
  void store(Reader message);
  /// Takes a message from the worklet, and sends the reply.
  void serve(Reader message);

 private:
  LoadService service_;
  std::map<std::uint64_t, std::shared_ptr<const SoundSource>> stored_;
};

}  // namespace earshot::web

#pragma once

#include <list>
#include <mutex>
#include <optional>

#include "library/loader.hpp"

namespace earshot {

/// Answers load requests, on any number of threads at once. It keeps some decoders open between
/// requests, so that a stream reads straight on.
class LoadService {
 public:
  [[nodiscard]] std::optional<LoadReply> serve(const LoadRequest& request);
  [[nodiscard]] std::size_t openFiles() const;

 private:
  struct Idle {
    std::uint64_t file_id = 0;
    std::unique_ptr<Decoder> decoder;
  };

  void probe(const LoadRequest& request, LoadReply& reply);
  void decode(const LoadRequest& request, LoadReply& reply);
  [[nodiscard]] std::unique_ptr<Decoder> borrow(const LoadRequest& request);
  void keep(std::uint64_t file_id, std::unique_ptr<Decoder> decoder);

  mutable std::mutex mutex_;
  std::list<Idle> idle_;  ///< The most recently used first.
};

/// Loads in `collect`, on the engine's own thread, so that offline renders repeat.
class InlineLoader final : public Loader {
 public:
  void submit(LoadRequest request) override { requests_.push_back(std::move(request)); }
  [[nodiscard]] std::vector<LoadReply> collect() override;
  [[nodiscard]] std::size_t openFiles() const override { return service_.openFiles(); }

 private:
  LoadService service_;
  std::vector<LoadRequest> requests_;
};

}  // namespace earshot

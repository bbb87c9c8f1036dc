#pragma once

#include <atomic>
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
  [[nodiscard]] std::size_t openFiles() const { return open_files_; }

 private:
  struct Idle {
    std::uint64_t file_id = 0;
    std::unique_ptr<Decoder> decoder;
    bool is_costly = false;  ///< It holds a whole file in memory, and may never be read on.
  };

  void probe(const LoadRequest& request, LoadReply& reply);
  void decode(const LoadRequest& request, LoadReply& reply);
  [[nodiscard]] std::unique_ptr<Decoder> borrow(const LoadRequest& request);
  void keep(const LoadRequest& request, std::unique_ptr<Decoder> decoder);

  template <class Condition>
  void closeIf(Condition&& condition);

  std::atomic<std::size_t> open_files_ = 0;
  std::mutex mutex_;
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

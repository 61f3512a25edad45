#pragma once

#include <mpi.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lifelab::mpi {

/// The processes of this job. Rank 0, the root, does all the printing.
class Ranks {
 public:
  Ranks();
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  ~Ranks();

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool is_root() const { return rank_ == 0; }
  /// This rank's share of its machine's cores and memory.
  [[nodiscard]] unsigned cores() const { return cores_; }
  [[nodiscard]] std::uint64_t memory() const;

  // All ranks must call these, in the same order.

  /// Calls `work`, which must not wait for another rank. If it throws on any, all throw the same
  /// `cli::Failure`, so that none is left waiting and the message is printed once.
  void together(const std::function<void()>& work) const;
  void on_root(const std::function<void()>& work) const;
  /// Copies the text of rank `from` to every rank.
  void broadcast(std::string& text, int from = 0) const;
  [[nodiscard]] std::vector<std::int64_t> greatest(std::vector<std::int64_t> values) const;
  [[nodiscard]] std::uint64_t sum(std::uint64_t value) const;

  // Messages between two ranks.

  struct Message {
    int from;
    std::string text;
  };
  static void send(int to, const std::string& text);
  static std::optional<Message> try_receive(int from = MPI_ANY_SOURCE);
  static Message receive(int from = MPI_ANY_SOURCE);

  /// Unlike MPI's own waits, this yields the core.
  static void wait(std::span<MPI_Request> requests);

 private:
  int rank_ = 0;
  int size_ = 1;
  int neighbors_ = 1;  // ranks on this machine
  unsigned cores_ = 1;
};

/// Throws `cli::UsageError` if a launcher started several processes, but as separate jobs.
void check_launcher(const Ranks& ranks);

}  // namespace lifelab::mpi

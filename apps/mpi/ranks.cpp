#include "ranks.hpp"

#include <algorithm>
#include <chrono>
#include <limits>
#include <thread>

#include <fmt/core.h>

#include "common/options/command.hpp"
#include "engine/driver.hpp"
#include "support/environment.hpp"
#include "support/limits.hpp"
#include "support/platform/platform.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace lifelab::mpi {
namespace {

constexpr int message_tag = 0;

void wait_until(const std::function<bool()>& is_done) {
  for (const Stopwatch waiting; !is_done();) {
    if (waiting.seconds() < 0.01) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds{200});
    }
  }
}

/// Starts an operation with `start(request)`, and waits for it.
template <typename Begin>
void complete(const Begin& start) {
  MPI_Request request = MPI_REQUEST_NULL;
  start(&request);
  Ranks::wait({&request, 1});
}

int count_of(std::uint64_t bytes) {
  if (bytes > std::numeric_limits<int>::max()) throw Error("a message between ranks is too long");
  return static_cast<int>(bytes);
}

/// Each core is divided among the ranks that may run on it. So a rank that is pinned keeps all its
/// cores, and ranks that are not share whatever the job was given.
double share_of_cores(MPI_Comm machine) {
  const std::vector<unsigned> own = platform::allowed_cores();
  unsigned end = own.empty() ? 1 : own.back() + 1;
  MPI_Allreduce(MPI_IN_PLACE, &end, 1, MPI_UNSIGNED, MPI_MAX, machine);
  std::vector<int> users(end);
  for (const unsigned core : own) users[core] = 1;
  MPI_Allreduce(MPI_IN_PLACE, users.data(), count_of(end), MPI_INT, MPI_SUM, machine);
  double share = 1e-6;  // so that rounding cannot make three thirds less than one
  for (const unsigned core : own) share += 1.0 / users[core];
  return share;
}

}  // namespace

Ranks::Ranks() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &neighbors_);
  const unsigned quota = platform::core_quota() / static_cast<unsigned>(neighbors_);
  cores_ = std::clamp(std::min(static_cast<unsigned>(share_of_cores(machine)), quota), 1U,
                      limits::threads);
  MPI_Comm_free(&machine);
}

Ranks::~Ranks() { MPI_Finalize(); }

std::uint64_t Ranks::memory() const { return resolved({}).memory / neighbors_; }

void Ranks::wait(std::span<MPI_Request> requests) {
  for (MPI_Request& request : requests) {
    wait_until([&] {
      int is_done = 0;
      MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
      return is_done != 0;
    });
  }
}

void Ranks::together(const std::function<void()>& work) const {
  cli::Failure failure{cli::done, ""};
  try {
    work();
  } catch (...) {
    failure = cli::current_failure();
  }
  const auto worst = greatest({failure.code != cli::done ? size_ - rank_ : 0, failure.code});
  if (worst[0] == 0) return;
  broadcast(failure.message, size_ - static_cast<int>(worst[0]));
  throw cli::Failure{static_cast<cli::ExitCode>(worst[1]), failure.message};
}

void Ranks::on_root(const std::function<void()>& work) const {
  together([&] {
    if (is_root()) work();
  });
}

void Ranks::broadcast(std::string& text, int from) const {
  text.resize(sum(rank_ == from ? text.size() : 0));
  complete([&](MPI_Request* request) {
    MPI_Ibcast(text.data(), count_of(text.size()), MPI_CHAR, from, MPI_COMM_WORLD, request);
  });
}

std::vector<std::int64_t> Ranks::greatest(std::vector<std::int64_t> values) const {
  complete([&](MPI_Request* request) {
    MPI_Iallreduce(MPI_IN_PLACE, values.data(), count_of(values.size()), MPI_INT64_T, MPI_MAX,
                   MPI_COMM_WORLD, request);
  });
  return values;
}

std::uint64_t Ranks::sum(std::uint64_t value) const {
  complete([&](MPI_Request* request) {
    MPI_Iallreduce(MPI_IN_PLACE, &value, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD, request);
  });
  return value;
}

void Ranks::send(int to, const std::string& text) {
  complete([&](MPI_Request* request) {
    MPI_Isend(text.data(), count_of(text.size()), MPI_CHAR, to, message_tag, MPI_COMM_WORLD,
              request);
  });
}

std::optional<Ranks::Message> Ranks::try_receive(int from) {
  int has_come = 0;
  MPI_Status status{};
  // The first probe may only start a message's transfer, which the second then sees.
  for (int tries = 0; tries < 2 && has_come == 0; ++tries)
    MPI_Iprobe(from, message_tag, MPI_COMM_WORLD, &has_come, &status);
  if (has_come == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_CHAR, &size);
  Message message{status.MPI_SOURCE, std::string(size, '\0')};
  complete([&](MPI_Request* request) {
    MPI_Irecv(message.text.data(), size, MPI_CHAR, message.from, message_tag, MPI_COMM_WORLD,
              request);
  });
  return message;
}

Ranks::Message Ranks::receive(int from) {
  std::optional<Message> message;
  wait_until([&] { return (message = try_receive(from)).has_value(); });
  return std::move(*message);
}

void check_launcher(const Ranks& ranks) {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    const int started = parse_number<int>(environment_variable(name)).value_or(1);
    if (ranks.size() > 1 || started <= 1) continue;
    throw cli::UsageError(
        fmt::format("{} processes were started ({}), but each is alone; use the launcher of the "
                    "MPI that lifelab-mpi was built with, or give srun the matching --mpi",
                    started, name));
  }
}

}  // namespace lifelab::mpi

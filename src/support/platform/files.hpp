// Files and pipes, as binary descriptors that child processes do not inherit. On every system a
// failure returns false or a negative number, and sets `errno`.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>

namespace lifelab::platform {

inline constexpr int standard_input = 0;
inline constexpr int standard_output = 1;
inline constexpr int standard_error = 2;

/// Whether `path` is the system's name for the standard output.
bool names_standard_output(std::string_view path);
/// Discards all later writes to the standard output.
void discard_standard_output();

bool is_device_or_pipe(const std::filesystem::path& path);
bool may_write(const std::filesystem::path& path);

/// A read from an empty pipe can fail with EAGAIN.
int open_to_read(const std::filesystem::path& path);
/// Opens a device or a pipe to write. Fails with EAGAIN for as long as a pipe has no reader.
int open_device_or_pipe(const std::filesystem::path& path);
/// Truncates an existing file, and opens it for writing.
int open_to_overwrite(const std::filesystem::path& path);
/// Fails with EEXIST if the name is taken. The file has the permissions of `model`, if that exists.
int create_file(const std::filesystem::path& path, const std::filesystem::path& model);

/// The number of bytes read, which is 0 at the end. After EINTR or EAGAIN, try again.
std::ptrdiff_t read_some(int descriptor, std::span<char> bytes);
/// The number of bytes written. After EINTR or EAGAIN, try again.
std::ptrdiff_t write_some(int descriptor, std::string_view bytes);

/// These wait until a pipe is ready, and return whether it is. They time out after this long, so
/// that the caller can check for a stop.
inline constexpr int brief_wait_milliseconds = 20;
bool wait_briefly_to_read(int descriptor);
bool wait_briefly_to_write(int descriptor);

/// Returns when the bytes are on the disk, on file systems that support this.
bool sync_file(int descriptor);
bool close_file(int descriptor);

/// Renames `from` over `to` atomically. Fails with EBUSY if `to` can only be written in place.
bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to);
/// A signal handler may call this.
void remove_file(const std::filesystem::path::value_type* path);

}  // namespace lifelab::platform

#include "harness/reference_program.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/json.hpp"

namespace ladder {
namespace {

std::size_t output_bytes(const Workspace& workspace) {
  std::size_t bytes = 0;
  for (const auto& buffer : workspace.buffers()) bytes += buffer->is_output ? buffer->bytes : 0;
  return bytes;
}

// It ends when its standard input does.
class ReferenceProgram {
 public:
  explicit ReferenceProgram(const Case& options) {
    std::string words[] = {options.text("reference"), "outputs", "-", options.line()};
    char* arguments[] = {words[0].data(), words[1].data(), words[2].data(), words[3].data(),
                         nullptr};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) fail(strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    const int error = posix_spawn(&process_, arguments[0], &actions, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) fail(strerror(error));
    socket_ = fdopen(ends[0], "r");
  }
  ReferenceProgram(const ReferenceProgram&) = delete;
  ~ReferenceProgram() {
    std::fclose(socket_);
    waitpid(process_, nullptr, 0);
  }

  void ask(const Workspace& workspace, const Case& parameters, InputSet set) const {
    const std::string request = parameters.line() + "\tset=" + std::to_string(set) + '\n';
    send(fileno(socket_), request.data(), request.size(), MSG_NOSIGNAL);
    std::string line;
    if (!read_line(socket_, line)) fail("it crashed");
    if (line[0] == '{') fail(text_member(line, "reason"));
    if (line != std::to_string(output_bytes(workspace))) fail("its outputs have another size");
    for (const auto& buffer : workspace.buffers()) {
      if (!buffer->is_output) continue;
      if (std::fread(buffer->host, 1, buffer->bytes, socket_) != buffer->bytes) fail("it crashed");
    }
  }

 private:
  [[noreturn]] static void fail(const std::string& why) {
    throw Unverifiable("the variant that is the reference gave no result: " + why);
  }

  pid_t process_;
  std::FILE* socket_;
};

}  // namespace

void ask_reference_program(const Workspace& workspace, const Case& parameters, const Case& options,
                           InputSet set) {
  // It stays for the next case, since starting CUDA takes far longer than most references do.
  static std::unique_ptr<ReferenceProgram> idle;
  auto program = idle ? std::move(idle) : std::make_unique<ReferenceProgram>(options);
  program->ask(workspace, parameters, set);
  idle = std::move(program);
}

void send_outputs(Runnable& variant, const Case& parameters, const Case& options, InputSet set,
                  std::FILE* to) {
  CaseRecord record;
  const Workspace workspace(variant, Guards::Narrow);
  Inputs inputs(workspace, parameters, options, record);
  inputs.load(set);
  workspace.wait_for_device();
  inputs.prepare_variant();
  // Not a poison of the gate's, or an element that both variants leave unwritten would pass.
  constexpr std::uint8_t kPoison = 0x33;
  Caller caller(workspace, inputs);
  if (variant.discards_first_call()) caller.call(set, kPoison, {false});
  caller.call(set, kPoison, {false});
  std::fprintf(to, "%zu\n", output_bytes(workspace));
  for (const auto& buffer : workspace.buffers()) {
    if (!buffer->is_output) continue;
    for_each_chunk(data_of(*buffer), 1,
                   [&](Region chunk, std::size_t) { std::fwrite(chunk.data, 1, chunk.bytes, to); });
  }
  std::fflush(to);
}

}  // namespace ladder

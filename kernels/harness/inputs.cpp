#include "harness/inputs.hpp"

#include <cstdio>

#include "harness/npy.hpp"

namespace ladder {
namespace {

void read_file(const std::string& path, std::uint8_t* data, std::size_t bytes) {
  std::FILE* file = std::fopen(path.c_str(), "rb");
  const bool whole = file && std::fread(data, 1, bytes, file) == bytes && std::fgetc(file) == EOF;
  if (file) std::fclose(file);
  if (!whole) {
    throw InvalidCase(path + " does not hold exactly " + std::to_string(bytes) + " bytes");
  }
}

void refuse_files_of_no_input(const Workspace& workspace, const Case& options) {
  const std::string prefix = "npy.";
  for (const std::string& option : options.names()) {
    if (option.compare(0, prefix.size(), prefix) != 0) continue;
    std::string known;
    bool is_known = false;
    for (const auto& buffer : workspace.buffers()) {
      if (!buffer->is_input()) continue;
      known += (known.empty() ? "" : ", ") + buffer->name;
      is_known = is_known || option == prefix + buffer->name;
    }
    if (is_known) continue;
    throw std::runtime_error(options.text(option) + " is given under `files:` for \"" +
                             option.substr(prefix.size()) +
                             "\", which is no input of the problem. Its inputs are: " + known);
  }
}

}  // namespace

Inputs::Inputs(const Workspace& workspace, const Case& parameters, const Case& options,
               CaseRecord& record)
    : workspace_(workspace), parameters_(parameters), record_(record) {
  refuse_files_of_no_input(workspace, options);
  record.generates = record.generates && workspace.variant().may_generate();
  record.rewritten.resize(workspace.buffers().size(), '0');
  for (std::size_t i = 0; i < workspace.buffers().size(); ++i) {
    Buffer& buffer = *workspace.buffers()[i];
    if (!buffer.is_input()) continue;
    const bool is_constant = buffer.role == BufferRole::Constant || buffer.bytes == 0 ||
                             record.all_constant || record.rewritten[i] == '1';
    take_given(sources_.emplace_back(Source{&buffer, i, is_constant}), options);
  }
  generate(0);
  for (const Source& source : sources_) {
    Buffer& buffer = *source.buffer;
    const bool is_loaded_later = !source.is_constant && !buffer.is_output;
    if (!source.is_given && !is_loaded_later) write(source, 0, data_of(buffer), workspace.stream());
    if (buffer.memory != Memory::Device && !buffer.is_output) buffer.host = buffer.data;
  }
  workspace.wait_for_device();
}

void Inputs::take_given(Source& source, const Case& options) {
  const Buffer& input = *source.buffer;
  const std::string raw = "file." + input.name, npy = "npy." + input.name;
  const bool is_npy = options.has(npy) && !parameters_.has(raw) && !parameters_.has(input.name);
  std::vector<std::uint8_t> hex;
  if (!is_npy && !parameters_.has(raw)) {
    hex = given_bytes(parameters_, input.name, input.bytes);
    if (hex.empty()) return;
  }
  Allocation content(input.bytes, Memory::Pageable);
  if (is_npy) {
    read_npy(options.text(npy), input, content.data());
  } else if (hex.empty()) {
    read_file(parameters_.text(raw), content.data(), input.bytes);
  } else {
    memcpy(content.data(), hex.data(), input.bytes);
  }
  source.is_given = source.is_constant = true;
  copy_now(data_of(input), {content.data(), input.bytes});
  // A plain input's data is never overwritten, so it needs no second copy.
  if (input.role != BufferRole::Input) store(source, 0, std::move(content));
}

// A refill in stream order cannot come from pageable memory. The GPU's own is quickest.
void Inputs::store(Source& source, InputSet set, Allocation content) {
  constexpr std::size_t kHeadroom = 16;
  const Buffer& input = *source.buffer;
  Stored& stored = source.stored[set];
  stored.region = {content.data(), input.bytes};
  if (!data_of(input).is_on_gpu() || (source.is_constant && !input.is_output)) {
    stored.allocation = std::move(content);
    return;
  }
  const bool fits = kHeadroom * input.bytes < available_device_bytes();
  const Memory memory = fits ? Memory::Device : Memory::Pinned;
  stored.allocation = Allocation(input.bytes, memory);
  stored.region = {stored.allocation.data(), input.bytes, memory};
  copy_now(stored.region, {content.data(), input.bytes});
}

void Inputs::generate(InputSet set) {
  if (!record_.generates || (set > 0 && !vary()) || is_generated_[set]) return;
  if (set > kRecordedSets) {  // the one before has had its only call
    is_generated_[set - 1] = false;
    for (Source& source : sources_) source.stored.erase(set - 1);
  }
  std::vector<Allocation> contents;
  std::vector<std::uint8_t*> hosts;
  for (const Source& source : sources_) {
    Buffer& input = *source.buffer;
    const Region content{contents.emplace_back(input.bytes, Memory::Pageable).data(), input.bytes};
    if (source.is_given) {
      write_original(input, 0, content);
    } else {
      fill_random(content, seed(input.name, set_for(source, set)), input.element);
    }
    hosts.push_back(std::exchange(input.host, content.data));
    input.writable = content.data;
    input.was_written = false;
  }
  workspace_.variant().problem_generate(seed("generate()", set));

  bool wrote = false;
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    Source& source = sources_[i];
    source.buffer->host = hosts[i];
    source.buffer->writable = nullptr;
    if (!source.buffer->was_written) continue;
    wrote = true;
    if (!source.is_given && set_for(source, set) == set) store(source, set, std::move(contents[i]));
  }
  is_generated_[set] = true;
  if (set == 0) record_.generates = wrote;
}

std::uint64_t Inputs::seed(const std::string& name, InputSet set) const {
  return parameters_.seed(set == 0 ? name : name + '#' + std::to_string(set));
}

void Inputs::write(const Source& source, InputSet set, Region to, cudaStream_t stream) const {
  set = set_for(source, set);
  if (const auto stored = source.stored.find(set); stored != source.stored.end()) {
    copy_bytes(to, stored->second.region, stream);
  } else if (!source.is_given) {
    fill_random(to, seed(source.buffer->name, set), source.buffer->element, stream);
  } else if (to.data != source.buffer->data) {
    copy_bytes(to, data_of(*source.buffer), stream);
  }
}

void Inputs::write_original(const Buffer& input, InputSet set, Region to) {
  const Source& source = source_of(input);
  if (!source.is_constant) generate(set);
  if (is_rewritten(input)) {
    copy_bytes(to, data_of(input), workspace_.stream());
  } else {
    write(source, set, to, workspace_.stream());
  }
  workspace_.wait_for_device();
}

bool Inputs::vary() const {
  for (const Source& source : sources_) {
    if (!source.is_constant) return true;
  }
  return false;
}

void Inputs::load(InputSet set) {
  generate(set);
  for (const Source& source : sources_) {
    if (source.is_constant || source.buffer->is_output) continue;
    write(source, set, data_of(*source.buffer), workspace_.stream());
  }
  loaded_ = set;
}

void Inputs::restore_inouts(InputSet set) {
  generate(set);
  for (const Source& source : sources_) {
    if (source.buffer->is_output) write(source, set, data_of(*source.buffer), workspace_.stream());
  }
}

const Inputs::Source& Inputs::source_of(const Buffer& input) const {
  const Source* source = sources_.data();
  while (source->buffer != &input) ++source;
  return *source;
}

bool Inputs::is_rewritten(const Buffer& input) const {
  return record_.rewritten[source_of(input).index] == '1';
}

void Inputs::keep_rewritten(const Buffer& input) {
  for (Source& source : sources_) {
    if (source.buffer != &input) continue;
    source.is_constant = true;
    record_.rewritten[source.index] = '1';
  }
}

Digest Inputs::rewritten_digest() const {
  DigestSum sum;
  for (const Source& source : sources_) {
    if (is_rewritten(*source.buffer)) sum.add(data_of(*source.buffer), source.index);
  }
  return sum.total();
}

void Inputs::prepare_variant() {
  for (Source& source : sources_) {
    Buffer& input = *source.buffer;
    if (source.is_constant && !input.is_output) source.digests[0] = digest(data_of(input));
    if (input.role == BufferRole::Constant) input.writable = input.data;
  }
  workspace_.variant().prepare();
  workspace_.wait_for_device();
  for (Source& source : sources_) {
    Buffer& input = *source.buffer;
    input.writable = nullptr;
    if (input.role != BufferRole::Constant && !is_rewritten(input)) continue;
    const Digest before = std::exchange(source.digests[0], digest(data_of(input)));
    source.was_repacked = before != source.digests[0] && !is_rewritten(input);
  }
}

bool Inputs::was_repacked(const Buffer& input) const { return source_of(input).was_repacked; }

const Buffer* Inputs::changed_input() {
  for (Source& source : sources_) {
    if (source.buffer->is_output) continue;
    const Region data = data_of(*source.buffer);
    const Digest now = digest(data);
    const InputSet set = set_for(source, loaded_);
    if (source.digests.count(set) == 0) {
      write_original(*source.buffer, set, data);
      source.digests[set] = digest(data);
    }
    if (now != source.digests[set]) return source.buffer;
  }
  return nullptr;
}

}  // namespace ladder

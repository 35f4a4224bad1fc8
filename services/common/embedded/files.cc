#include "common/embedded/files.h"

#include "absl/strings/match.h"

namespace lairkeep {

std::vector<EmbeddedFile> EmbeddedFiles(absl::string_view prefix) {
  std::vector<EmbeddedFile> files = AllEmbeddedFiles();
  std::erase_if(files, [prefix](const EmbeddedFile& file) { return !absl::StartsWith(file.path, prefix); });
  return files;
}

std::string JoinedFiles(absl::string_view prefix, absl::string_view ending) {
  std::string text;
  for (const EmbeddedFile& file : EmbeddedFiles(prefix)) {
    if (absl::EndsWith(file.path, ending)) text.append(file.text.data(), file.text.size());
  }
  return text;
}

}  // namespace lairkeep

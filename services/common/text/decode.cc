#include "common/text/decode.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <cstdint>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace lairkeep {

DecodedText DecodeText(absl::string_view bytes) {
  UErrorCode error = U_ZERO_ERROR;
  const auto size = static_cast<int32_t>(bytes.size());
  int32_t mark = 0;
  const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &error);
  // ICU knows rarer marks too, such as UTF-7's "+/v8", with which a key in Base64 may begin.
  if (encoding == nullptr || !absl::StartsWith(encoding, "UTF-") || absl::EndsWith(encoding, "-7")) {
    encoding = "UTF-8";
    mark = 0;
  }
  error = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(encoding, &error));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &error);
  icu::UnicodeString units;
  units.releaseBuffer(ucnv_toUChars(converter.getAlias(), units.getBuffer(size), size, bytes.data() + mark,
                                    size - mark, &error));
  DecodedText decoded;
  units.toUTF8String(decoded.text);
  if (U_FAILURE(error)) {
    decoded.problem = mark > 0
                          ? absl::StrCat("the ", encoding, " text is damaged or cut short here")
                          : "the file is not UTF-8 here, and may be in a Windows code page; save it as UTF-8";
  }
  if (const size_t nul = decoded.text.find('\0'); nul != std::string::npos) {
    decoded.text.resize(nul);
    decoded.problem =
        "a NUL character: this is not text, or is UTF-16 with no byte order mark; save it as UTF-8";
  }
  return decoded;
}

}  // namespace lairkeep

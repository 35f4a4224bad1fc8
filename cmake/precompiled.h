// The headers that most units parse. targets.cmake compiles them once for each set of
// options.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/status/statusor.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <absl/time/time.h>
#include <google/protobuf/generated_message_reflection.h>
#include <google/protobuf/map_entry.h>
#include <google/protobuf/map_field_inl.h>
#include <google/protobuf/message.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <functional>
#include <future>
#include <random>
#include <ranges>
#include <thread>

// Clang loads only what a unit uses. GCC loads it all, and would be slower with these.
#ifdef __clang__
#include <absl/container/inlined_vector.h>
#include <absl/functional/function_ref.h>
#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/substitute.h>
#include <absl/time/clock.h>
#include <google/protobuf/wire_format.h>

#include <list>
#include <nlohmann/json.hpp>
#include <span>

#include "lairkeep/combat/v1/combat_service.grpc.pb.h"
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"
#endif

#if !defined(__OPTIMIZE__) && __has_include(<gmock/gmock.h>)
#include <gmock/gmock.h>
#endif

// Errors and ownership: what the generated layer stands on.
#pragma once

#include <complex>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "../cadlag.h"
#include "array.hpp"

namespace cadlag {

enum class ErrorCode : int32_t;

/// Why a call failed.
class Error : public std::runtime_error {
  public:
    Error(int32_t code, const std::string &message) : std::runtime_error(message), code_(code) {}
    ErrorCode code() const { return static_cast<ErrorCode>(code_); }

  private:
    int32_t code_;
};

/// Owns an object of the library. It can be moved; a call on one that is closed or moved throws.
template <class Owner> class Handle {
  public:
    Handle() = default;
    explicit Handle(Owner owner) : owner_(std::move(owner)) {}

    /// The pointer for the C API. It stays owned.
    auto get() const { return owner_.get(); }
    explicit operator bool() const { return owner_ != nullptr; }

    /// Frees it now. No call may be using it.
    void close() { owner_.reset(); }

  private:
    Owner owner_;
};

namespace low {

template <auto Free> struct Deleter {
    template <class T> void operator()(T *own) const { Free(own); }
};

template <class T, auto Free> using Owner = std::unique_ptr<T, Deleter<Free>>;

inline void check(cadlag_error *error) {
    if (error) {
        const Owner<cadlag_error, cadlag_error_free> own(error);
        throw Error(cadlag_error_code(error), cadlag_error_message(error));
    }
}

inline void ensure_compatible() {
    [[maybe_unused]] static const bool is_checked =
        (check(cadlag_version_check(CADLAG_VERSION)), true);
}

inline void ensure_open(const void *handle, const char *name) {
    if (!handle) {
        throw Error(CADLAG_ERROR_INVALID, std::string(name) + " was closed or moved");
    }
}

template <size_t Rank> std::string describe(const Shape<Rank> &shape) {
    std::string text;
    for (const size_t extent : shape) {
        text += (text.empty() ? "[" : ", ") + std::to_string(extent);
    }
    return text + "]";
}

template <class T, size_t Rank>
void ensure_shape(const Span<T, Rank> &array, const Shape<Rank> &wanted, const char *name) {
    if (array.shape() != wanted) {
        throw Error(CADLAG_ERROR_INVALID, std::string(name) + " has shape " +
                                              describe(array.shape()) + ", but needs " +
                                              describe(wanted));
    }
}

inline const char *c_text(const std::string &text, const char *name) {
    if (text.find('\0') != std::string::npos) {
        throw Error(CADLAG_ERROR_INVALID, std::string(name) + " holds a NUL");
    }
    return text.c_str();
}

inline std::vector<const char *> texts(const std::vector<std::string> &all, const char *name) {
    std::vector<const char *> pointers;
    pointers.reserve(all.size());
    for (const std::string &text : all) {
        pointers.push_back(c_text(text, name));
    }
    return pointers;
}

inline std::optional<std::string> lent_text(const char *text) {
    return text ? std::optional<std::string>(text) : std::nullopt;
}

template <class T> Span<const T> lent(const T *data, const Shape<1> &shape) {
    return data ? Span<const T>(data, shape) : Span<const T>();
}

/// The labels of the marks from 0, until one has none.
template <class Label, class T> std::vector<std::string> labels(Label label, const T *handle) {
    std::vector<std::string> all;
    while (const auto own = label(handle, static_cast<int32_t>(all.size()))) {
        all.push_back(*own);
    }
    return all;
}

/// The pointers of a range of handles.
template <class T, class Range> std::vector<const T *> pointers(const Range &handles) {
    std::vector<const T *> all;
    all.reserve(std::size(handles));
    for (const auto &handle : handles) {
        all.push_back(handle.get());
    }
    return all;
}

/// A struct from the results of a call, in their order.
template <class Struct, class Tuple> Struct gather(Tuple results) {
    return std::apply([](auto &...each) { return Struct{std::move(each)...}; }, results);
}

} // namespace low
} // namespace cadlag

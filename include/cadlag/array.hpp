// Row-major arrays: a view, an owner, and runs of points.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <memory>
#include <new>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace cadlag {

/// The length of each axis. The last varies fastest.
template <size_t Rank> using Shape = std::array<size_t, Rank>;

/// The entries of an array of this shape.
template <size_t Rank> size_t entries(const Shape<Rank> &shape) {
    size_t product = 1;
    for (const size_t extent : shape) {
        if (extent != 0 && product > std::numeric_limits<size_t>::max() / extent) {
            throw std::length_error("cadlag: the shape is too large");
        }
        product *= extent;
    }
    return product;
}

/// A view of memory that someone else owns.
template <class T, size_t Rank = 1> class Span {
    template <class Container>
    using IfContiguous = std::enable_if_t<std::is_convertible_v<
        std::remove_pointer_t<decltype(std::data(std::declval<Container &>()))> (*)[], T (*)[]>>;

  public:
    Span() = default;

    /// `data` must hold as many entries as the shape has.
    Span(T *data, const Shape<Rank> &shape) : data_(data), shape_(shape), size_(entries(shape)) {}

    template <size_t R = Rank, class = std::enable_if_t<R == 1>>
    Span(T *data, size_t size) : Span(data, Shape<1>{size}) {}

    /// All of a vector, an array, a `std::span` or the like.
    template <class Container, class = IfContiguous<Container>, size_t R = Rank,
              class = std::enable_if_t<R == 1 && !std::is_same_v<std::decay_t<Container>, Span>>>
    Span(Container &&all) : Span(std::data(all), Shape<1>{std::size(all)}) {}

    /// A list, which lives until the end of the statement.
    template <class U = T, class = std::enable_if_t<Rank == 1 && std::is_const_v<U>>>
    Span(std::initializer_list<std::remove_const_t<T>> all)
        : Span(std::data(all), Shape<1>{all.size()}) {}

    /// All of a container, in a shape that must have as many entries.
    template <class Container, class = IfContiguous<Container>,
              class = std::enable_if_t<!std::is_pointer_v<std::remove_reference_t<Container>>>>
    Span(Container &&all, const Shape<Rank> &shape)
        : Span(static_cast<T *>(std::data(all)), shape) {
        if (size_ != std::size(all)) {
            throw std::invalid_argument(
                "cadlag: the container does not have the size of the shape");
        }
    }

    /// A view that cannot write, of one that can.
    template <class U, class = std::enable_if_t<(Rank > 1) && std::is_same_v<const U, T>>>
    Span(const Span<U, Rank> &other) : Span(other.data(), other.shape()) {}

    T *data() const { return data_; }
    size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const Shape<Rank> &shape() const { return shape_; }
    size_t extent(size_t axis) const { return shape_[axis]; }
    T *begin() const { return data_; }
    T *end() const { return data_ + size_; }
    T &operator[](size_t at) const { return data_[at]; }

    /// The entry at one index for each axis.
    template <class... Index> T &operator()(Index... index) const {
        static_assert(sizeof...(Index) == Rank, "give one index for each axis");
        size_t at = 0, axis = 0;
        ((at = at * shape_[axis++] + static_cast<size_t>(index)), ...);
        return data_[at];
    }

  private:
    T *data_ = nullptr;
    Shape<Rank> shape_{};
    size_t size_ = 0;
};

/// A result that owns its memory. It can be moved, and passed wherever a `Span` is taken.
template <class T, size_t Rank = 1> class Array : public Span<T, Rank> {
  public:
    Array() = default;
    Array(Array &&other) noexcept { swap(other); }
    Array &operator=(Array &&other) noexcept {
        swap(other);
        return *this;
    }

    /// Makes room, with entries that are not set.
    void allocate(const Shape<Rank> &shape) {
        memory_.reset(new T[entries(shape)]);
        static_cast<Span<T, Rank> &>(*this) = Span<T, Rank>(memory_.get(), shape);
    }

    Span<T, Rank> span() const { return Span<T, Rank>(this->data(), this->shape()); }

  private:
    void swap(Array &other) noexcept {
        std::swap<Span<T, Rank>>(*this, other);
        memory_.swap(other.memory_);
    }

    std::unique_ptr<T[]> memory_;
};

/// Paths, or the trials of a series: `[point, channel]`, cut into runs.
template <class T> class Paths {
  public:
    /// One run.
    Paths(Span<const T, 2> points) : points_(points), whole_{0, points.extent(0)} {}
    Paths(const Span<T, 2> &points) : Paths(Span<const T, 2>(points)) {}

    /// Run `i` is the points `offsets[i]` up to `offsets[i + 1]`.
    Paths(Span<const T, 2> points, Span<const size_t> offsets)
        : points_(points), offsets_(offsets) {}

    Span<const T, 2> points() const { return points_; }
    Span<const size_t> offsets() const {
        return offsets_.empty() ? Span<const size_t>(whole_) : offsets_;
    }

  private:
    Span<const T, 2> points_;
    Span<const size_t> offsets_;
    std::array<size_t, 2> whole_{};
};

} // namespace cadlag

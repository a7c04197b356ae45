#pragma once

#include <QByteArray>
#include <QDataStream>
#include <QIODevice>
#include <bit>
#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>

// Checkpoints and messages between ranks: a QDataStream of numbers, and of byte arrays that each hold little-endian
// numbers of one type. Never a struct, whose layout may change.
namespace sightline {

class Packer {
public:
    Packer() { stream_.setVersion(QDataStream::Qt_6_0); }

    template <typename Values>
    Packer& put(const Values& values) {
        static_assert(std::is_arithmetic_v<typename Values::value_type> && std::endian::native == std::endian::little);
        stream_ << QByteArray::fromRawData(reinterpret_cast<const char*>(values.data()),
                                           std::ssize(values) * sizeof(typename Values::value_type));
        return *this;
    }
    Packer& putNumber(std::uint64_t number) {
        stream_ << static_cast<quint64>(number);
        return *this;
    }
    [[nodiscard]] std::string bytes() const { return bytes_.toStdString(); }

private:
    QByteArray bytes_;
    QDataStream stream_{&bytes_, QIODevice::WriteOnly};
};

/// The bytes are not what was packed.
struct BadPacking : std::runtime_error {
    BadPacking() : std::runtime_error("it is damaged") {}
};

class Unpacker {
public:
    explicit Unpacker(const std::string& bytes) : stream_(QByteArray::fromStdString(bytes)) {
        stream_.setVersion(QDataStream::Qt_6_0);
    }

    template <typename Values>
    Values take() {
        static_assert(std::is_arithmetic_v<typename Values::value_type>);
        QByteArray bytes;
        stream_ >> bytes;
        constexpr std::size_t itemSize = sizeof(typename Values::value_type);
        require(bytes.size() % itemSize == 0);
        Values values(bytes.size() / itemSize, typename Values::value_type{});
        if (!values.empty()) std::memcpy(values.data(), bytes.constData(), bytes.size());
        return values;
    }
    std::vector<float> takeFloats(std::size_t count) {
        auto values = take<std::vector<float>>();
        require(values.size() == count);
        return values;
    }
    std::uint64_t takeNumber() {
        quint64 number = 0;
        stream_ >> number;
        require(true);
        return number;
    }
    void require(bool condition) const {
        if (!condition || stream_.status() != QDataStream::Ok) throw BadPacking();
    }

private:
    QDataStream stream_;
};

}  // namespace sightline

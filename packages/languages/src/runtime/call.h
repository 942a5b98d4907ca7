// Calls a C++ function on the JSON arguments in standard input. See language/function-call.ts.
// It follows the user's source, so every name here is one that a macro of theirs is unlikely to have.
namespace reef_call {

struct Reader {
  std::string text_;
  size_t at_ = 0;

  char peek_() {
    while (at_ < text_.size() && text_[at_] > 0 && text_[at_] <= ' ') at_++;
    return at_ < text_.size() ? text_[at_] : '\0';
  }
  bool take_(char wanted_) { return peek_() == wanted_ && ++at_; }
  void need_(bool holds_, const char* what_) {
    if (holds_) return;
    std::fprintf(stderr, "reef: the arguments do not fit the signature: expected %s at \"%.20s\"\n", what_, text_.c_str() + at_);
    std::exit(86);
  }
  unsigned hex_() { return at_ += 4, std::strtoul(text_.substr(at_ - 4, 4).c_str(), nullptr, 16); }
};

template <class Type, class = void> struct Json {
  static_assert(sizeof(Type*) == 0, "reef: unsupported type");
};

template <> struct Json<bool> {
  static bool read_(Reader& in_) {
    bool value_ = in_.peek_() == 't';
    in_.need_(value_ || in_.peek_() == 'f', "a boolean");
    return in_.at_ += value_ ? 4 : 5, value_;
  }
  static void write_(bool value_, std::string& out_) { out_ += value_ ? "true" : "false"; }
};

template <> struct Json<std::string> {
  static std::string read_(Reader& in_) {
    std::string value_;
    in_.need_(in_.take_('"'), "a string");
    for (char next_; (next_ = in_.text_.at(in_.at_++)) != '"';) {
      if (next_ != '\\') value_ += next_;
      else if ((next_ = in_.text_.at(in_.at_++)) != 'u') value_ += "\"\\/\b\f\n\r\t"[std::string("\"\\/bfnrt").find(next_)];
      else {
        unsigned code_ = in_.hex_();
        if (code_ >> 10 == 0x36) in_.at_ += 2, code_ = 0x10000 + ((code_ & 1023) << 10) + (in_.hex_() & 1023);
        unsigned more_ = (code_ > 0x7f) + (code_ > 0x7ff) + (code_ > 0xffff);
        value_ += char("\x00\xc0\xe0\xf0"[more_] | code_ >> 6 * more_);
        while (more_--) value_ += char(0x80 | (code_ >> 6 * more_ & 63));
      }
    }
    return value_;
  }
  static void write_(const std::string& value_, std::string& out_) {
    out_ += '"';
    for (unsigned char next_ : value_) {
      char escape_[8];
      if (next_ >= ' ' && next_ != '"' && next_ != '\\') out_ += next_;
      else out_.append(escape_, std::snprintf(escape_, sizeof escape_, "\\u%04x", next_));
    }
    out_ += '"';
  }
};

template <> struct Json<char> {
  static char read_(Reader& in_) {
    std::string value_ = Json<std::string>::read_(in_);
    return in_.need_(value_.size() == 1, "one character"), value_[0];
  }
  static void write_(char value_, std::string& out_) { Json<std::string>::write_(std::string(1, value_), out_); }
};

template <class Type> struct Json<Type, typename std::enable_if<std::is_arithmetic<Type>::value>::type> {
  static Type read_(Reader& in_) {
    const char* start_ = (in_.peek_(), in_.text_.c_str() + in_.at_);
    char* end_;
    Type value_ = !std::is_integral<Type>::value ? Type(std::strtold(start_, &end_))
                  : std::is_signed<Type>::value  ? Type(std::strtoll(start_, &end_, 10))
                                                 : Type(std::strtoull(start_, &end_, 10));
    bool fits_ = !std::is_integral<Type>::value || std::to_string(value_).compare(0, 99, start_, end_ - start_) == 0;
    in_.need_(end_ != start_ && fits_, "a number of the parameter's type");
    return in_.at_ += end_ - start_, value_;
  }
  static void write_(Type value_, std::string& out_) {
    if (std::is_integral<Type>::value) return void(out_ += std::to_string(value_));
    // With the fewest digits that still give the same number.
    char digits_[40];
    for (unsigned count_ = 6; count_ <= 17; count_++) {
      std::snprintf(digits_, sizeof digits_, "%.*g", count_, double(value_));
      if (Type(std::strtod(digits_, nullptr)) == value_) break;
    }
    out_ += digits_;
  }
};

template <class Item> struct Json<std::vector<Item>> {
  static std::vector<Item> read_(Reader& in_) {
    std::vector<Item> items_;
    in_.need_(in_.take_('['), "an array");
    for (; !in_.take_(']'); in_.take_(',')) items_.push_back(Json<Item>::read_(in_));
    return items_;
  }
  static void write_(const std::vector<Item>& items_, std::string& out_) {
    out_ += '[';
    for (size_t at_ = 0; at_ < items_.size(); at_++) out_ += at_ ? "," : "", Json<Item>::write_(items_[at_], out_);
    out_ += ']';
  }
};

template <class Type> using Plain = typename std::decay<Type>::type;

// Before the user's own static initialisers, which may print.
struct Redirection {
  std::FILE* result_ = fdopen(reef_dup(1), "wb");
  Redirection() { reef_dup2(2, 1); }
};
static Redirection redirection_ __attribute__((init_priority(101)));

template <class Result, class... Parameters, class Call, size_t... At> void run_(Call call_, std::index_sequence<At...>) {
  Reader in_;
  char chunk_[65536];
  for (size_t count_; (count_ = std::fread(chunk_, 1, sizeof chunk_, stdin)) > 0;) in_.text_.append(chunk_, count_);
  std::tuple<Plain<Parameters>...> values_{Json<Plain<Parameters>>::read_(in_)...};
  in_.need_(in_.peek_() == '\0', "no more arguments");
  std::string out_;
  Json<Plain<Result>>::write_(call_(std::forward<Parameters>(std::get<At>(values_))...), out_);
  std::fprintf(redirection_.result_, "%s\n", out_.c_str());
  std::fflush(redirection_.result_);
}

template <class Result, class... Parameters> void call_(Result (*function_)(Parameters...)) {
  run_<Result, Parameters...>(function_, std::index_sequence_for<Parameters...>());
}

template <class Owner, class Result, class... Parameters> void call_(Result (Owner::*method_)(Parameters...)) {
  auto bound_ = [&](Parameters... values_) { return ((new Owner())->*method_)(std::forward<Parameters>(values_)...); };
  run_<Result, Parameters...>(bound_, std::index_sequence_for<Parameters...>());
}

template <class Owner, class Result, class... Parameters> void call_(Result (Owner::*method_)(Parameters...) const) {
  call_(reinterpret_cast<Result (Owner::*)(Parameters...)>(method_));
}

}  // namespace reef_call

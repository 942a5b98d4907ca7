// Calls a C++ function on the JSON arguments in standard input. See function-call.ts.
// It follows the user's source, so every name here is one that a macro of theirs is unlikely to have.
namespace reef_call {

/** Why the arguments cannot be passed to one overload. */
struct Misfit { std::string reason_; };
/** A result whose nodes lead back to themselves. */
struct Cycle {};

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
    std::string found_ = text_.substr(at_, 20);
    throw Misfit{std::string("the arguments do not fit the signature: expected ") + what_ + " at \"" + found_.substr(0, found_.find('\n')) + '"'};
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

// The generated code says which of the source's types are ListNode and TreeNode.
template <class Node> struct IsList : std::false_type {};
template <class Node> struct IsTree : std::false_type {};

template <class Node> using Value = decltype(Node::val);
template <class Node> Node* new_(Value<Node> value_, std::true_type) { return new Node(value_); }
template <class Node> Node* new_(Value<Node> value_, std::false_type) { return new Node{value_}; }
template <class Node> auto make_(Value<Node>, int) -> decltype(new Node()) { return new Node(); }
template <class Node> Node* make_(Value<Node> value_, long) { return new_<Node>(value_, std::is_constructible<Node, Value<Node>>()); }
template <class Node> Node* node_(Value<Node> value_) {
  Node* made_ = make_<Node>(value_, 0);
  return made_->val = value_, made_;
}

template <class Node> struct Json<Node*, typename std::enable_if<IsList<Node>::value && sizeof(Value<Node>)>::type> {
  static Node* read_(Reader& in_) {
    Node *head_ = nullptr, **end_ = &head_;
    for (auto value_ : Json<std::vector<Value<Node>>>::read_(in_)) *end_ = node_<Node>(value_), end_ = &(*end_)->next;
    return *end_ = nullptr, head_;
  }
  static void write_(const Node* head_, std::string& out_) {
    std::vector<Value<Node>> values_;
    for (const Node *at_ = head_, *half_ = head_; at_; at_ = at_->next) {
      values_.push_back(at_->val);
      if (values_.size() % 2 == 0) half_ = half_->next;
      if (at_->next == half_) throw Cycle();
    }
    Json<std::vector<Value<Node>>>::write_(values_, out_);
  }
};

template <class Node> struct Json<Node*, typename std::enable_if<IsTree<Node>::value && sizeof(Value<Node>)>::type> {
  static Node* read_(Reader& in_) {
    Node* root_ = nullptr;
    std::vector<Node**> places_{&root_};
    in_.need_(in_.take_('['), "an array");
    for (size_t at_ = 0; !in_.take_(']'); at_++, in_.take_(',')) {
      if (in_.peek_() == 'n') {
        in_.at_ += 4;
        continue;
      }
      in_.need_(at_ < places_.size(), "a value that has a parent");
      Node* made_ = *places_[at_] = node_<Node>(Json<Value<Node>>::read_(in_));
      made_->left = made_->right = nullptr;
      places_.push_back(&made_->left), places_.push_back(&made_->right);
    }
    return root_;
  }
  // A subtree may be shared, so only a node below itself makes a cycle. The mark moves down at each power of two.
  static void check_(const Node* at_, const Node* mark_, size_t depth_) {
    if (!at_) return;
    if (at_ == mark_) throw Cycle();
    if ((depth_ & (depth_ - 1)) == 0) mark_ = at_;
    check_(at_->left, mark_, depth_ + 1), check_(at_->right, mark_, depth_ + 1);
  }
  static void write_(const Node* root_, std::string& out_) {
    check_(root_, nullptr, 1);
    std::vector<const Node*> nodes_{root_};
    for (size_t at_ = 0; at_ < nodes_.size(); at_++)
      if (const Node* one_ = nodes_[at_]) nodes_.push_back(one_->left), nodes_.push_back(one_->right);
    while (!nodes_.empty() && !nodes_.back()) nodes_.pop_back();
    out_ += '[';
    for (size_t at_ = 0; at_ < nodes_.size(); at_++) {
      out_ += at_ ? "," : "";
      if (nodes_[at_]) Json<Value<Node>>::write_(nodes_[at_]->val, out_);
      else out_ += "null";
    }
    out_ += ']';
  }
};

/** Whether Json has all of these types. */
template <class... Types> struct Known : std::true_type {};
template <class Type> struct Known<Type> : std::integral_constant<bool, std::is_arithmetic<Type>::value || std::is_void<Type>::value || std::is_same<Type, std::string>::value> {};
template <class Node> struct Known<Node*> : std::integral_constant<bool, IsList<Node>::value || IsTree<Node>::value> {};
template <class Item> struct Known<std::vector<Item>> : Known<Item> {};
template <class First, class Second, class... Rest> struct Known<First, Second, Rest...> : std::integral_constant<bool, Known<First>::value && Known<Second, Rest...>::value> {};

template <class Type> using Plain = typename std::decay<Type>::type;

// Before the user's own static initialisers, which may print.
struct Redirection {
  std::FILE* result_ = fdopen(reef_dup(1), "wb");
  Redirection() { reef_dup2(2, 1); }
};
static Redirection redirection_ __attribute__((init_priority(101)));

template <class... Parameters> struct Changeable : std::false_type {};
template <class First, class... Rest> struct Changeable<First, Rest...> : std::integral_constant<bool, !std::is_arithmetic<Plain<First>>::value> {};

template <class... Parameters> struct Overload {
  using Values = std::tuple<Plain<Parameters>...>;
  template <class Call> using Result = Plain<decltype(std::declval<Call>()(std::declval<Parameters>()...))>;

  /** Throws a Misfit before the call, or else gives the result as JSON. */
  template <class Call> static std::string run_(Call call_, Reader& in_, std::true_type) {
    Values values_{Json<Plain<Parameters>>::read_(in_)...};
    in_.need_(in_.peek_() == '\0', "no more arguments");
    std::string out_;
    write_(call_, values_, out_, std::index_sequence_for<Parameters...>(), std::is_void<Result<Call>>(), Changeable<Parameters...>());
    return out_;
  }
  template <class Call> static std::string run_(Call, Reader&, std::false_type) { throw Misfit(); }

  template <class Call, size_t... At, class Any>
  static void write_(Call call_, Values& values_, std::string& out_, std::index_sequence<At...>, std::false_type, Any) {
    Json<Result<Call>>::write_(call_(std::forward<Parameters>(std::get<At>(values_))...), out_);
  }
  // The cast copies for a parameter that is no reference, so the argument is judged as the caller would see it.
  template <class Call, size_t... At>
  static void write_(Call call_, Values& values_, std::string& out_, std::index_sequence<At...>, std::true_type, std::true_type) {
    call_(static_cast<Parameters>(std::get<At>(values_))...);
    Json<Plain<decltype(std::get<0>(values_))>>::write_(std::get<0>(values_), out_);
  }
  template <class Call, class Places> static void write_(Call, Values&, std::string&, Places, std::true_type, std::false_type) {
    throw Misfit{"void is not a supported type of result, unless the first argument is an array or a node"};
  }
};

/** Is given each overload in turn, and calls the first that the arguments fit. */
struct Caller {
  Reader in_;
  std::string refusal_;
  bool done_ = false;

  Caller() {
    char chunk_[65536];
    for (size_t count_; (count_ = std::fread(chunk_, 1, sizeof chunk_, stdin)) > 0;) in_.text_.append(chunk_, count_);
  }

  template <class... Parameters, class Call, class IsTried> void attempt_(Call call_, IsTried tried_) {
    if (done_) return;
    std::string out_;
    try {
      in_.at_ = 0;
      out_ = Overload<Parameters...>::run_(call_, in_, tried_);
    } catch (const Misfit& misfit_) {
      if (refusal_.empty()) refusal_ = misfit_.reason_;
      return;
    } catch (const Cycle&) {
      out_ = "nodes that form a cycle";
    }
    std::fprintf(redirection_.result_, "%s\n", out_.c_str());
    std::fflush(redirection_.result_);
    done_ = true;
  }

  template <class Call, class Result, class... Parameters> void only_(Call call_, Result (*)(Parameters...)) { attempt_<Parameters...>(call_, std::true_type()); }
  template <class Call, class Owner, class Result, class... Parameters> void only_(Call call_, Result (Owner::*)(Parameters...)) { attempt_<Parameters...>(call_, std::true_type()); }
  template <class Call, class Owner, class Result, class... Parameters> void only_(Call call_, Result (Owner::*)(Parameters...) const) { attempt_<Parameters...>(call_, std::true_type()); }

  /** One of several. It may be a helper, so a type that Json lacks only rules it out. */
  template <class Call, class... Parameters> auto among_(Call call_, void (*)(Parameters...), const char* text_, int) -> decltype(void(call_(std::declval<Parameters>()...))) {
    using IsKnown = std::integral_constant<bool, Known<typename Overload<Parameters...>::template Result<Call>, Plain<Parameters>...>::value>;
    if (!IsKnown::value && refusal_.empty()) refusal_ = std::string(text_) + " has a type that is not supported";
    attempt_<Parameters...>(call_, IsKnown());
  }
  template <class Call, class Signature> void among_(Call, Signature, const char* text_, long) {
    if (refusal_.empty()) refusal_ = std::string("a call of ") + text_ + " is ambiguous";
  }

  int end_() {
    if (!done_) std::fprintf(stderr, "reef: %s\n", refusal_.c_str());
    return done_ ? 0 : 86;
  }
};

}  // namespace reef_call

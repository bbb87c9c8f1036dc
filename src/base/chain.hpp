#pragma once

namespace earshot {

template <class Node>
struct ChainLink {
  Node* next = nullptr;
  Node* previous = nullptr;
};

/// A list whose links lie in its nodes: it never allocates, and removes in constant time.
template <class Node, ChainLink<Node> Node::*kLink>
class Chain {
 public:
  /// The node that has been in the chain longest, or null.
  [[nodiscard]] Node* first() const { return first_; }

  void append(Node& node) {
    Node* last = first_ ? (first_->*kLink).previous : &node;
    if (!first_) first_ = &node;
    node.*kLink = {first_, last};
    (last->*kLink).next = &node;
    (first_->*kLink).previous = &node;
  }

  void remove(Node& node) {
    const auto [next, previous] = node.*kLink;
    (previous->*kLink).next = next;
    (next->*kLink).previous = previous;
    if (first_ == &node) first_ = next == &node ? nullptr : next;
    node.*kLink = {};
  }

  /// `visit` must leave the chain as it is.
  template <class Visit>
  void forEach(Visit&& visit) const {
    for (Node* node = first_; node;) {
      visit(*node);
      node = (node->*kLink).next;
      if (node == first_) break;
    }
  }

 private:
  Node* first_ = nullptr;
};

}  // namespace earshot

#include "synth/node_type.hpp"

#include "base/text.hpp"

namespace earshot::synth {

const NodeType& findNodeType(const Setting& name) {
  const std::string wanted = foldCase(name.text());
  std::string known;
  for (const auto family : {oscillatorTypes(), randomTypes(), envelopeTypes(), filterTypes(),
                            physicalTypes(), mathsTypes(), triggerTypes(), playbackTypes()}) {
    for (const NodeType& type : family) {
      if (type.name == wanted) return type;
      known.append(known.empty() ? "" : ", ").append(type.name);
    }
  }
  name.fail("cannot be " + inQuotes(name.text()) + "; use one of: " + known);
}

}  // namespace earshot::synth

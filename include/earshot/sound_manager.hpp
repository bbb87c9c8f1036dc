#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "earshot/acoustics.hpp"
#include "earshot/config.hpp"
#include "earshot/events.hpp"
#include "earshot/export.h"
#include "earshot/insight.hpp"
#include "earshot/sound_spec.hpp"
#include "earshot/vec3.hpp"

namespace earshot {

class Core;

/// A `fallback` pack only fills in groups that nothing else has.
enum class PackRole : std::uint8_t { normal, fallback };

/// Opens a seekable stream of a sound's bytes, or returns null. Called on loader threads, any
/// number of times. A read that stalls may outlive the manager, so it should own what it uses.
using SoundOpener = std::function<std::unique_ptr<std::istream>()>;

/// The calls that every manager has. Any thread may call; calls take effect in order, and none is
/// lost. Unless its comment says otherwise, a call only enqueues: it does not wait, throw or
/// touch the disk. A bad argument spoils only its own call, and is logged. Names are UTF-8.
class EARSHOT_API SoundManager {
 public:
  SoundManager(const SoundManager&) = delete;
  SoundManager& operator=(const SoundManager&) = delete;
  virtual ~SoundManager();

  // Sounds and packs. Registering reads no audio.

  /// Gives a file a name to play it by. A name given again is replaced.
  void loadSoundFile(std::string_view name, const std::filesystem::path& path);
  /// The same for a file's bytes.
  void loadSoundData(std::string_view name, std::string bytes);
  /// The same for bytes that the game reads itself, from an archive of its own for example.
  void loadSoundStream(std::string_view name, SoundOpener open);
  /// The same for the TOML text of a sound graph.
  void loadSoundGraph(std::string_view name, std::string toml);
  /// Makes a loaded sound a member of a group. Packs override such groups.
  void addSoundToGroup(std::string_view sound, std::string_view group);

  /// Adds a folder or a zip, over all earlier packs. Lists its files on the calling thread, and
  /// returns false, with a message, if it cannot be read.
  bool addSoundPack(const std::filesystem::path& pack, PackRole role = PackRole::normal);
  /// Adds each folder and zip inside `folder`, in name order. Otherwise like `addSoundPack`.
  bool addSoundPackFolder(const std::filesystem::path& folder, PackRole role = PackRole::normal);
  /// Undoes either call above. Playing sounds go on. Returns false if it was not added.
  bool removeSoundPack(const std::filesystem::path& pack);
  /// Lists all packs again, on the calling thread. Playing sounds go on.
  void reloadSoundPacks();

  /// Decodes a group (of a stream, its start) and keeps it, so that it starts at once.
  void preload(std::string_view group);
  /// Undoes `preload`, and frees the group's decoded audio that is not playing.
  void unload(std::string_view group);
  /// Limits a group, in place of its pack's limit.
  void setGroupLimit(std::string_view group, const GroupLimit& limit);
  /// Whether a group's positional sounds form clusters, in place of `Config::cluster` and its pack.
  void setGroupClustering(std::string_view group, bool cluster);

  // Playing.

  /// Plays a sound without a position, such as music.
  SoundHandle playSound(const SoundSpec& spec);
  SoundHandle playSound(std::string_view name);
  /// Plays a sound at a position. The velocity matters only to the Doppler effect.
  SoundHandle playSoundAt(const SoundSpec& spec, const Vec3& position, const Vec3& velocity = {});
  SoundHandle playSoundAt(std::string_view name, const Vec3& position, const Vec3& velocity = {});
  /// Plays `next` without a position: by default on the bus of `old`, or on "music" if that has
  /// ended. Once it is loaded, it fades in as `old` fades out. If it fails, `old` still fades out.
  SoundHandle crossfade(SoundHandle old, const SoundSpec& next, float seconds);

  // A playing sound. Every change is ramped.

  void stopSound(SoundHandle sound);
  /// Moves the gain to `gain` at `step` per second. A fade that reaches zero ends the sound.
  void fadeSound(SoundHandle sound, float step, float gain);
  /// Moves a sound that was played at a position.
  void updateSoundPosVel(SoundHandle sound, const Vec3& position, const Vec3& velocity = {});
  /// Cancels any fade. A gain of zero does not end the sound.
  void setSoundGain(SoundHandle sound, float gain);
  void setSoundPitch(SoundHandle sound, float pitch);
  /// With the loop off, the sound plays on to the end of its file.
  void setSoundLoop(SoundHandle sound, bool loop);
  void setSoundCone(SoundHandle sound, const Cone& cone);
  void pauseSound(SoundHandle sound);
  void resumeSound(SoundHandle sound);
  /// Jumps to a time in the file, counted like `SoundSpec::start_time`.
  void seekSound(SoundHandle sound, double seconds);
  /// Sets a named parameter of a sound graph.
  void setSoundParameter(SoundHandle sound, std::string_view name, float value);
  /// Sends a named event to a sound graph. It is dropped while the sound is virtual.
  void sendSoundEvent(SoundHandle sound, std::string_view name);

  // The listener.

  /// `forward` and `up` need not be of length one or square to each other.
  void updateListener(const Vec3& position, const Vec3& velocity, const Vec3& forward,
                      const Vec3& up);
  void setListenerGain(float gain);

  // Buses. "master" is the root, over "sfx", "music", "ambient" and "ui".

  void addBus(std::string_view name, std::string_view parent = "master");
  void setBusGain(std::string_view bus, float gain, float ramp_seconds = 0);
  void setBusMuted(std::string_view bus, bool muted);
  /// Stops time for the bus and those under it. Sounds played meanwhile wait.
  void pauseBus(std::string_view bus);
  void resumeBus(std::string_view bus);
  /// Stops every sound on the bus and under it.
  void stopBus(std::string_view bus);
  /// Lowers `bus` while anything on or under `trigger` is heard.
  void duckBus(std::string_view bus, std::string_view trigger, const Ducking& ducking = {});
  /// Whether walls, reverb and water affect a bus. Off for "music" and "ui"; new buses inherit it.
  void setBusAcoustics(std::string_view bus, bool enabled);
  void pauseAll() { pauseBus("master"); }
  void resumeAll() { resumeBus("master"); }
  void stopAll() { stopBus("master"); }

  // Acoustics.

  /// Turns on block acoustics, or off if empty. An id is a place in this table of at most 255.
  void setMaterials(std::span<const Material> materials);
  /// Copies a box of ids, X fastest, then Y, then Z. A single id fills the box.
  void setBlocks(const BlockPos& origin, const BlockPos& size, std::span<const BlockId> ids);
  void setBlock(const BlockPos& block, BlockId id);
  /// Forgets all blocks. Those that have not been set are then of this id, which at first is
  /// unknown.
  void resetBlocks(BlockId id);
  /// In place of those four: Earshot asks for the blocks, and empty turns it off. The lookup runs
  /// only inside `step()`, on its caller's thread. This call waits for a `step()` of another
  /// thread.
  void setBlockLookup(BlockLookup lookup);
  /// Multiplies what blocks take from sounds, in decibels: 0 is nothing, 1 the default, 4 the most.
  void setWallStrength(float strength);
  /// Sets a sound's occlusion by hand; empty returns it to the blocks.
  void setSoundOcclusion(SoundHandle sound, std::optional<Occlusion> occlusion);
  /// Sets the reverb by hand; empty returns it to the blocks.
  void setReverb(std::optional<Reverb> reverb);
  void setUnderwater(bool underwater);

  // Each frame.

  /// Wakes the manager so that new sounds start at once, and runs the block lookup.
  void step();
  /// Takes the events since the last call, oldest first.
  [[nodiscard]] std::vector<Event> pollEvents();

  // Questions for each frame. On a manager with a thread they never wait, and are as of the last
  // tick. Offline they see all earlier calls.

  /// The audio clock, in seconds since the manager was made. It never pauses.
  [[nodiscard]] double audioTime() const;
  [[nodiscard]] Stats stats() const;
  /// The sounds that are being heard, loudest first.
  [[nodiscard]] std::vector<AudibleSound> audibleSounds() const;
  [[nodiscard]] Surroundings surroundings() const;

  // Other questions. They see all earlier calls, and may wait for the tick in progress.

  /// A sound that has ended gives a default `SoundInfo`, whose state is `ended`.
  [[nodiscard]] SoundInfo soundInfo(SoundHandle sound) const;
  /// Every live sound, oldest first.
  [[nodiscard]] std::vector<SoundInfo> listSounds() const;
  /// Empty if there is no such bus.
  [[nodiscard]] std::optional<BusInfo> busInfo(std::string_view bus) const;
  [[nodiscard]] float listenerGain() const;
  /// The longest member's length in seconds; empty if none has one. Reads the files' headers on
  /// the calling thread, unless they are known.
  [[nodiscard]] std::optional<double> soundLength(std::string_view group) const;

 protected:
  explicit SoundManager(std::unique_ptr<Core> core);
  [[nodiscard]] Core& core() const { return *core_; }

 private:
  std::unique_ptr<Core> core_;
};

}  // namespace earshot

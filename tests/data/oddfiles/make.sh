#!/usr/bin/env bash
# Makes files/ and expected.tsv: small synthesized sounds in the awkward forms found in sound packs.
# Usage: make.sh [output directory]      (default: the directory of this script)
# Needs: python3, oggenc, opusenc, flac, lame, sox, ffmpeg (with libvorbis, libtheora, libopus).
# The same tool versions give the same bytes.
set -euo pipefail
for tool in python3 oggenc opusenc flac lame sox ffmpeg; do
    command -v "$tool" >/dev/null || { echo "make.sh: $tool is not installed" >&2; exit 1; }
done
exec python3 -X utf8 - "${1:-$(dirname "$0")}" <<'PY'
import base64, hashlib, math, random, struct, subprocess, sys, tempfile, zlib
from dataclasses import dataclass
from pathlib import Path

OUT = Path(sys.argv[1]).resolve()
FILES = OUT / "files"
FILES.mkdir(parents=True, exist_ok=True)
scratch = tempfile.TemporaryDirectory(dir=OUT)
TMP = Path(scratch.name)
PLAYS, WARNS, REFUSED, IGNORED = "plays", "plays-with-warning", "refused", "ignored"
EITHER = "plays-or-refused"
rows = []


def add(name, data, what, outcome=PLAYS, seconds=1.0, hz=440):
    assert len(data) < 100_000, name
    (FILES / name).write_bytes(data)
    if outcome in (REFUSED, IGNORED):
        seconds = hz = 0
    rows.append((name, outcome, f"{seconds:.6f}", str(hz), what))


# ---- Samples and WAV ----

def tone(seconds=1.0, rate=44100, hz=(440,), amplitude=0.25):
    """Interleaved samples, one frequency per channel."""
    return [amplitude * math.sin(2 * math.pi * f * i / rate)
            for i in range(round(seconds * rate)) for f in hz]


def pcm(samples, bits=16):
    if bits == 8:
        return bytes(128 + round(x * 127) for x in samples)
    top = 2 ** (bits - 1) - 1
    return b"".join(round(x * top).to_bytes(bits // 8, "little", signed=True) for x in samples)


def chunk(tag, body):
    return tag + struct.pack("<I", len(body)) + body + b"\0" * (len(body) % 2)


def wav(samples, rate=44100, channels=1, bits=16, floats=False, mask=None, before=b"", after=b""):
    code, align = 3 if floats else 1, channels * bits // 8
    fmt = struct.pack("<HHIIHH", code if mask is None else 0xFFFE, channels, rate, rate * align, align, bits)
    if mask is not None:
        fmt += struct.pack("<HHII", 22, bits, mask, code) + bytes.fromhex("00001000800000aa00389b71")
    data = struct.pack(f"<{len(samples)}f", *samples) if floats else pcm(samples, bits)
    return chunk(b"RIFF", b"WAVE" + chunk(b"fmt ", fmt) + before + chunk(b"data", data) + after)


# ---- Encoders ----

def encode(command, source, suffix):
    """Runs a command whose words IN and OUT stand for files; returns the bytes of OUT."""
    paths = {"IN": TMP / "in.wav", "OUT": TMP / ("out." + suffix)}
    paths["IN"].write_bytes(source)
    paths["OUT"].unlink(missing_ok=True)
    subprocess.run([str(paths.get(word, word)) for word in command.split()],
                   check=True, stdin=subprocess.DEVNULL, cwd=TMP)
    return paths["OUT"].read_bytes()


def oggenc(samples, rate=44100, channels=1, options="", serial=1):
    # Raw input is not reordered, so the channels are given in Vorbis order.
    return encode(f"oggenc -Q -q 4 -r -R {rate} -C {channels} -s {serial} {options} -o OUT IN",
                  pcm(samples), "ogg")


def vorbis(seconds=1.0, rate=44100, hz=(440,), **options):
    return oggenc(tone(seconds, rate, hz), rate, len(hz), **options)


def ffmpeg(source, options, suffix="ogg"):
    return encode(f"ffmpeg -v error -i IN {options} -threads 1 -fflags +bitexact -flags +bitexact OUT",
                  source, suffix)


# ---- Ogg pages ----

@dataclass
class Page:
    flags: int
    granule: int
    serial: int
    lacing: bytes
    body: bytes


def split(data):
    pages, at = [], 0
    while at < len(data):
        flags, granule, serial, _, _, count = struct.unpack_from("<BqIIIB", data, at + 5)
        lacing = data[at + 27:at + 27 + count]
        at += 27 + count
        pages.append(Page(flags, granule, serial, lacing, data[at:at + sum(lacing)]))
        at += sum(lacing)
    return pages


def ogg_crc(data):
    crc = 0
    for byte in data:
        crc ^= byte << 24
        for _ in range(8):
            crc = (crc << 1) ^ 0x104C11DB7 if crc & 0x80000000 else crc << 1
    return crc


def join(pages, leave_out=None):
    out = b""
    for number, p in enumerate(pages):
        raw = (b"OggS\0" + struct.pack("<BqIIIB", p.flags, p.granule, p.serial, number, 0, len(p.lacing))
               + p.lacing + p.body)
        if number != leave_out:
            out += raw[:22] + struct.pack("<I", ogg_crc(raw)) + raw[26:]
    return out


def shifted(data, frames, first, end=None):
    pages = split(data)
    for page in pages[first:end]:
        page.granule += frames
    return join(pages)


# ---- Tags and pictures ----

def png(side):
    """Grey noise, so that it stays large."""
    noise = random.Random(1)
    lines = b"".join(b"\0" + bytes(noise.getrandbits(8) for _ in range(side)) for _ in range(side))
    def part(tag, body):
        return struct.pack(">I", len(body)) + tag + body + struct.pack(">I", zlib.crc32(tag + body))
    return (b"\x89PNG\r\n\x1a\n" + part(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0))
            + part(b"IDAT", zlib.compress(lines)) + part(b"IEND", b""))


def id3v2(padding=1024):
    body = b"TIT2" + struct.pack(">IH", 5, 0) + b"\0Tone" + bytes(padding)
    return b"ID3\3\0\0" + bytes(len(body) >> shift & 127 for shift in (21, 14, 7, 0)) + body


# ---- The files ----

plain = vorbis()
second = wav(tone())
paged = ffmpeg(second, "-c:a libvorbis -q:a 4 -page_duration 100000")  # 2 header pages, then 0.1 s each

# Ordinary Vorbis, lengths and levels
add("mono.ogg", plain, "Vorbis, mono, 44.1 kHz: the reference")
add("stereo.ogg", vorbis(hz=(440, 660)), "stereo: left 440 Hz, right 660 Hz")
for rate in (8000, 11025, 22050, 44000, 48000, 96000, 192000):
    add(f"rate_{rate}.ogg", vorbis(rate=rate), f"Vorbis at {rate} Hz")
add("quad.ogg", vorbis(hz=(440, 550, 770, 880)), "4 channels in Vorbis order: FL 440, FR 550, RL 770, RR 880 Hz")
add("surround51.ogg", vorbis(hz=(440, 660, 550, 770, 880, 60)),
    "5.1 in Vorbis order: FL 440, C 660, FR 550, RL 770, RR 880, LFE 60 Hz (coarsely coded, amplitude about 0.3)")
add("few_samples.ogg", vorbis(8 / 44100), "8 frames, too few to measure a pitch", seconds=8 / 44100, hz=0)
add("exactly_3s.ogg", vorbis(3), "exactly 132300 frames at 44.1 kHz", seconds=3)
add("just_over_3s.ogg", vorbis(132301 / 44100), "one frame longer than 3 s", seconds=132301 / 44100)
add("peak_above_one.ogg", ffmpeg(wav(tone(amplitude=2), bits=32, floats=True), "-c:a libvorbis -q:a 4"),
    "amplitude 2.0: decodes far beyond full scale")
add("leading_silence.ogg", oggenc([0] * 22050 + tone(0.5)), "0.5 s of silence, then 0.5 s of tone")
add("silent.ogg", oggenc([0] * 44100), "digital silence throughout", hz=0)

# Ogg structure
half = vorbis(0.5)
add("chain_same_format.ogg", half + vorbis(0.5, serial=2), "two chained 0.5 s streams of one format")
add("chain_same_serial.ogg", half + half, "one 0.5 s file concatenated with itself, so the serial number repeats", EITHER)
add("chain_rate_change.ogg", half + vorbis(0.5, 22050, serial=2), "chained: 0.5 s at 44.1 kHz, then 0.5 s at 22.05 kHz", EITHER)
add("chain_channel_change.ogg", half + vorbis(0.5, hz=(440, 440), serial=2), "chained: 0.5 s mono, then 0.5 s stereo", EITHER)
add("with_video.ogg", ffmpeg(second, "-f lavfi -i color=gray:s=64x64:r=5:d=1 -map 1:v -map 0:a -c:v libtheora -c:a libvorbis"),
    "a Theora stream first and Vorbis second, as ffmpeg writes for a source with video or cover art")
add("with_skeleton.ogg", vorbis(options="-k"), "an Ogg Skeleton stream before the Vorbis stream")
add("with_video_long.ogg", ffmpeg(wav(tone(4)), "-f lavfi -i color=gray:s=64x64:r=5:d=4 -map 1:v -map 0:a -c:v libtheora -c:a libvorbis"),
    "Theora and Vorbis, long enough for several audio pages", seconds=4)
add("with_skeleton_long.ogg", vorbis(4, options="-k"), "Skeleton and Vorbis, long enough for several audio pages", seconds=4)
add("chain_long.ogg", vorbis(4) + vorbis(4, serial=2), "two chained 4 s streams of one format, several audio pages each", seconds=8)
picture = png(240)
block = (struct.pack(">II", 3, 9) + b"image/png" + struct.pack(">6I", 0, 240, 240, 8, 0, len(picture)) + picture)
add("cover_art.ogg", vorbis(options="-c METADATA_BLOCK_PICTURE=" + base64.b64encode(block).decode()),
    "77 kB of cover art in the comments, spanning pages")
add("id3_before.ogg", id3v2() + plain, "an ID3v2 tag before the first Ogg page")
add("id3_after.ogg", plain + b"TAG" + b"Tone".ljust(124, b"\0") + b"\xff", "an ID3v1 tag after the last Ogg page")
add("trailing_junk.ogg", plain + b"<!-- end of download -->\n" + bytes(4096), "text and zero padding after the last page")
add("start_granule_128.ogg", shifted(paged, 128, 2), "granule positions start at 128")
add("start_granule_60s.ogg", shifted(paged, 60 * 44100, 2), "granule positions start at 60 s, as in a cut from a longer stream")
add("granule_wobble.ogg", shifted(paged, 448, 5, 6), "one page's granule is 448 too high: the position jumps forward and back, no audio is missing")
add("granule_jump.ogg", shifted(paged, 448, 5), "granules are 448 too high from mid-file on, so the stated length is too long")
pages = split(paged)
first_audio = pages.pop(2)
pages[1].granule = first_audio.granule
pages[1].lacing += first_audio.lacing
pages[1].body += first_audio.body
add("audio_on_header_page.ogg", join(pages), "the first 0.1 s of audio shares a page with the headers, as early encoders wrote")
add("loop_start_length.ogg", vorbis(options="-c LOOPSTART=11025 -c LOOPLENGTH=22050"), "LOOPSTART=11025, LOOPLENGTH=22050 (220 whole cycles)")
add("loop_start_end.ogg", vorbis(options="-c LOOPSTART=11025 -c LOOPEND=33075"), "LOOPSTART=11025, LOOPEND=33075 (the same loop, end exclusive)")

# Other codecs, under their own extension and under .ogg
short = tone(0.5, 22050)
small = wav(short, 22050)
for kind, data, seconds, what in (
        ("opus", encode("opusenc --quiet --serial 1 IN OUT", wav(tone(rate=48000), 48000), "opus"), 1, "Ogg Opus"),
        ("flac", encode("flac -s -o OUT IN", second, "flac"), 1, "FLAC"),
        ("mp3", encode("lame --quiet -V 4 --id3v2-only --tt Tone IN OUT", second, "mp3"), 1, "MP3 with an ID3v2 tag and a gapless header"),
        ("wav", small, 0.5, "16-bit WAV")):
    add(f"real_{kind}.{kind}", data, what, seconds=seconds)
    add(f"{kind}_inside.ogg", data, what + ", under an .ogg name", seconds=seconds)
add("oggflac_inside.ogg", encode("flac -s --ogg --serial-number=1 -o OUT IN", second, "oga"),
    "FLAC in an Ogg container: valid, but neither library decodes it", REFUSED)
add("mp3_no_gapless.mp3", encode("lame --quiet -t -b 64 IN OUT", second, "mp3"),
    "MP3 with no gapless header: 1 s of tone plus encoder delay and padding", seconds=40 * 1152 / 44100)
add("aac_inside.ogg", ffmpeg(second, "-c:a aac", "m4a"), "AAC in MP4 under an .ogg name: an unsupported codec", REFUSED)

# WAV
def add_wav(name, data, what, outcome=PLAYS):
    add(f"wav_{name}.wav", data, what, outcome, seconds=0.5)

for bits in (8, 16, 24, 32):
    add_wav(f"{bits}bit", wav(short, 22050, bits=bits), f"{bits}-bit integer WAV" + ", unsigned" * (bits == 8))
add_wav("float", wav(short, 22050, bits=32, floats=True), "32-bit float WAV")
add_wav("extensible", wav(short, 22050, bits=24, mask=4), "24-bit WAVE_FORMAT_EXTENSIBLE")
add_wav("surround51", wav(tone(0.5, 8000, (440, 550, 660, 60, 770, 880)), 8000, 6, mask=0x3F),
        "5.1 in WAV order: FL 440, FR 550, C 660, LFE 60, RL 770, RR 880 Hz")
for kind in ("ima", "ms"):
    add_wav(f"{kind}_adpcm", encode(f"sox -R -D IN -e {kind}-adpcm OUT", small, "wav"),
            f"{kind.upper()} ADPCM; decoders may add up to one block (23 ms) of padding")
info = chunk(b"LIST", b"INFO" + chunk(b"INAM", b"Tone\0"))
add_wav("list", wav(short, 22050, before=info, after=info + chunk(b"id3 ", id3v2(0))),
        "LIST chunks before and after the data, then an id3 chunk of odd length")
add_wav("bext_junk", wav(short, 22050, before=chunk(b"JUNK", bytes(28)) + chunk(b"bext", bytes(602))),
        "JUNK and bext chunks, as audio workstations write")
loop = struct.pack("<9I", 0, 0, 45351, 60, 0, 0, 0, 1, 0) + struct.pack("<6I", 0, 0, 2205, 8819, 0, 0)
add_wav("smpl_loop", wav(short, 22050, after=chunk(b"smpl", loop)), "smpl chunk looping frames 2205 to 8819 inclusive (132 whole cycles)")
add_wav("size_ffffffff", small[:4] + b"\xff" * 4 + small[8:40] + b"\xff" * 4 + small[44:], "written to a pipe: RIFF and data sizes are 0xFFFFFFFF")
add_wav("size_zero", small[:4] + struct.pack("<I", 36) + small[8:40] + bytes(4) + small[44:],
        "header never finished: data size 0 with audio after it", EITHER)

# Names
add("UPPER.OGG", plain, "upper-case name and extension")
add("name with spaces.ogg", plain, "spaces in the name")
add("gr\u00fc\u00dfe_\u97f3.ogg", plain, "non-ASCII name (UTF-8, composed)")
add("dr.who_theme.ogg", plain, "a dot in the name that is no variant number")
add("step.ogg", plain, "unnumbered member of a group that also has numbered ones")
for digit, hz in ((0, 550), (1, 660), (9, 770)):
    add(f"step.{digit}.ogg", vorbis(hz=(hz,)), f"variant {digit} of the group step", hz=hz)

# Broken files, and files that are no sounds
pages = split(paged)
add("truncated.ogg", paged[:len(join(pages[:7])) + 40], "1 s cut off inside an audio page; the whole pages before it play",
    WARNS, seconds=pages[6].granule / 44100)
add("missing_page.ogg", join(pages, leave_out=6), "1 s with one middle page lost; seconds is the timeline, about 0.1 s less decodes", WARNS)
add("empty.ogg", b"", "0 bytes", REFUSED)
add("header_only.ogg", join(pages[:2]), "the three Vorbis headers and no audio", REFUSED)
add("header_cut.ogg", plain[:1000], "cut off inside the headers", REFUSED)
add("zero_frames.ogg", oggenc([]), "a complete Vorbis stream of 0 frames", REFUSED)
add("text.ogg", b"<!DOCTYPE html>\n<html><body>404 Not Found</body></html>\n", "a web page saved under an .ogg name", REFUSED)
add("lfs_pointer.ogg", ("version https://git-lfs.github.com/spec/v1\n"
                        f"oid sha256:{hashlib.sha256(plain).hexdigest()}\nsize {len(plain)}\n").encode(),
    "a Git LFS pointer in place of the sound", REFUSED)
add("._mono.ogg", (struct.pack(">II16sH", 0x51607, 0x20000, b"Mac OS X".ljust(16), 2)
                   + struct.pack(">6I", 9, 50, 3760, 2, 3810, 286)).ljust(4096, b"\0"),
    "AppleDouble companion of mono.ogg, left by macOS in archives", IGNORED)
add("credits.txt", b"Every sound here is a synthesized tone.\n", "a text file beside the sounds", IGNORED)

rows.insert(0, ("file", "outcome", "seconds", "tone_hz", "what it is"))
(OUT / "expected.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
scratch.cleanup()
total = sum((FILES / row[0]).stat().st_size for row in rows[1:])
assert total < 2_000_000
print(f"{len(rows) - 1} files, {total} bytes")
PY

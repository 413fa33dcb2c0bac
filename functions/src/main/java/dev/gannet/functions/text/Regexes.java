package dev.gannet.functions.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.Scratch;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.kernel.Kernel;
import dev.gannet.functions.text.RegexTranslator.Translation;
import org.jspecify.annotations.Nullable;

/** Regular expressions, matched by RE2 in time that is linear in the text. */
final class Regexes {
  private Regexes() {}

  static TextPattern compile(String source, boolean ignoresCase) {
    Pattern pattern = Pattern.compile(RegexTranslator.translate(source, ignoresCase).pattern());
    // Given UTF-8 itself, RE2/J lets an anchor for the start match after a multibyte character.
    return (data, start, length) -> pattern.matcher(new String(data, start, length, UTF_8)).find();
  }

  /**
   * {@code substring(text FROM pattern)}: what the first group matched, or else the whole match.
   */
  static final class SubstringKernel implements Kernel {
    private final VectorBuilder out = new BytesVectorBuilder();
    private @Nullable Bytes source;
    private @Nullable Pattern compiled;

    @Override
    public Vector apply(Vector[] arguments, int rows, Scratch scratch) {
      out.clear();
      for (int i = 0; i < rows; i++) {
        out.addValue(
            arguments[0].get(i) instanceof Bytes text
                    && arguments[1].get(i) instanceof Bytes pattern
                ? firstMatch(text, pattern(pattern))
                : null);
      }
      return out.build();
    }

    private static @Nullable Bytes firstMatch(Bytes text, Pattern pattern) {
      Matcher matcher = pattern.matcher(text.toString());
      String part = matcher.find() ? matcher.group(Math.min(pattern.groupCount(), 1)) : null;
      return part == null ? null : Bytes.of(part);
    }

    private Pattern pattern(Bytes wanted) {
      if (compiled == null || !wanted.equals(source)) {
        Translation translation = RegexTranslator.translate(wanted.toString(), false);
        Pattern pattern = Pattern.compile(translation.pattern(), Pattern.LONGEST_MATCH);
        if (!translation.greedy()) {
          throw RegexTranslator.unsupported("taking text with a lazy quantifier");
        } else if (pattern.groupCount() > 0 && !translation.simple()) {
          throw RegexTranslator.unsupported("capturing beside an alternation or a repeated group");
        }
        compiled = pattern;
        source = wanted;
      }
      return compiled;
    }
  }
}

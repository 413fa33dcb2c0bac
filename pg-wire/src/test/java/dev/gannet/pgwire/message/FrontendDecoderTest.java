package dev.gannet.pgwire.message;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.vector.ByteSink;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class FrontendDecoderTest {
  @Property(seed = "1", tries = 40)
  void messagesDoNotDependOnWhereTheBytesAreCut(@ForAll @IntRange(min = 1, max = 40) int piece) {
    ByteSink bytes = new ByteSink();
    frame(bytes, 'P', "s\0SELECT 'é'\0\0\1\0\0\0\27".getBytes(UTF_8));
    frame(
        bytes,
        'B',
        HexFormat.of().parseHex("00" + "7300" + "00010001" + "0002ffffffff0000000141" + "0000"));
    frame(bytes, 'S', new byte[0]);

    assertThat(decode(bytes.toArray(), piece))
        .containsExactly(
            new FrontendMessage.Parse("s", "SELECT 'é'", List.of(23)),
            new FrontendMessage.Bind(
                "", "s", List.of(Format.BINARY), Arrays.asList(null, Bytes.of("A")), List.of()),
            new FrontendMessage.Sync());
  }

  @Test
  void copyDataIsPassedOnBeforeItsMessageEnds() {
    assertThat(decode(HexFormat.of().parseHex("64" + "20000000" + "310a"), 100))
        .containsExactly(new FrontendMessage.CopyData(Bytes.of("1\n")));
  }

  @Test
  void badContentSpoilsOnlyItsOwnMessage() {
    ByteSink bytes = new ByteSink();
    frame(bytes, 'Q', new byte[] {(byte) 0xff, 0});
    frame(bytes, 'B', HexFormat.of().parseHex("0000" + "0000" + "0001" + "7fffffff"));
    frame(bytes, 'S', new byte[0]);

    assertThat(decode(bytes.toArray(), 100))
        .map(FrontendDecoderTest::summary)
        .containsExactly("22021 simple", "08P01 extended", "Sync[]");
  }

  @Test
  void badTypeOrLengthIsReportedWithoutWaitingForMore() {
    for (String hex : List.of("21", "5100000003", "517fffffff", "5300010000", "51ffffffff")) {
      assertThat(decode(HexFormat.of().parseHex(hex), 1))
          .map(FrontendDecoderTest::summary)
          .containsExactly("08P01 garbage");
    }
  }

  @Property(seed = "2", tries = 300)
  void anyBodyGivesExactlyOneMessage(
      @ForAll @IntRange(max = 11) int kind, @ForAll @Size(max = 24) byte[] body) {
    ByteSink bytes = new ByteSink();
    frame(bytes, "QPBDECHScfXF".charAt(kind), body);

    assertThat(decode(bytes.toArray(), 7))
        .singleElement()
        .isNotInstanceOf(FrontendMessage.Garbage.class);
  }

  private static String summary(FrontendMessage message) {
    return switch (message) {
      case FrontendMessage.Rejected(SqlError error, boolean extended) ->
          error.state().code() + (extended ? " extended" : " simple");
      case FrontendMessage.Garbage(SqlError error) -> error.state().code() + " garbage";
      default -> message.toString();
    };
  }

  private static void frame(ByteSink out, char type, byte[] body) {
    int start = Frames.begin(out, type);
    out.put(body);
    Frames.end(out, start);
  }

  private static List<FrontendMessage> decode(byte[] bytes, int piece) {
    FrontendDecoder decoder = new FrontendDecoder();
    decoder.startSession();
    EmbeddedChannel channel = new EmbeddedChannel(decoder);
    for (int at = 0; at < bytes.length; at += piece) {
      channel.writeInbound(Unpooled.copiedBuffer(bytes, at, Math.min(piece, bytes.length - at)));
    }
    channel.finish();
    return channel.inboundMessages().stream().map(FrontendMessage.class::cast).toList();
  }
}

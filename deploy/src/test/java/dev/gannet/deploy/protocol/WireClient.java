package dev.gannet.deploy.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Speaks the protocol by hand, with none of the server's code. Replies come back as short strings:
 * the type letter, then what matters of the content.
 */
final class WireClient implements AutoCloseable {
  static final String CLOSED = "closed";

  private static final int PROTOCOL_3_0 = 3 << 16;
  private static final int CANCEL_REQUEST = 80877102;
  private static final int SILENCE_LIMIT_MILLIS = 120_000;

  private final Socket socket;
  private final DataInputStream in;
  private final Map<Character, String> lastError = new HashMap<>();
  private int processId;
  private int secret;

  WireClient(int port) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(SILENCE_LIMIT_MILLIS);
    socket.setTcpNoDelay(true);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
  }

  static WireClient loggedIn(int port) throws IOException {
    WireClient client = new WireClient(port);
    client.open(PROTOCOL_3_0, "user", "gannet", "");
    assertThat(client.replies()).endsWith("Z I");
    return client;
  }

  /** Sends a packet without a type. Fields are as in {@link #send}. */
  void open(Object... fields) throws IOException {
    byte[] body = encode(fields);
    write(encode(body.length + Integer.BYTES, body));
  }

  /** Sends a message of strings, ints, shorts, characters and bare bytes. */
  WireClient send(char type, Object... fields) throws IOException {
    byte[] body = encode(fields);
    write(encode(type, body.length + Integer.BYTES, body));
    return this;
  }

  void write(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
  }

  WireClient parse(String statement, String sql) throws IOException {
    return send('P', statement, sql, (short) 0);
  }

  WireClient bind(String portal, String statement) throws IOException {
    return send('B', portal, statement, (short) 0, (short) 0, (short) 0);
  }

  WireClient execute(String portal, int maxRows) throws IOException {
    return send('E', portal, maxRows);
  }

  WireClient run(String sql) throws IOException {
    return parse("", sql).bind("", "").execute("", 0);
  }

  WireClient copyData(String text) throws IOException {
    return send('d', (Object) text.getBytes(UTF_8));
  }

  List<String> sync() throws IOException {
    return send('S').replies();
  }

  List<String> query(String sql) throws IOException {
    return send('Q', sql).replies();
  }

  /** Asks for a cancel with this connection's secret plus an error, and waits until it is heard. */
  void cancel(int secretError) throws IOException {
    cancelAt(socket.getPort(), secretError);
  }

  void cancelAt(int port, int secretError) throws IOException {
    try (WireClient other = new WireClient(port)) {
      other.open(CANCEL_REQUEST, processId, secret + secretError);
      assertThat(other.reply()).isEqualTo(CLOSED);
    }
  }

  /** The replies until the server waits for the client, or closes the connection. */
  List<String> replies() throws IOException {
    List<String> replies = new ArrayList<>();
    do {
      replies.add(reply());
    } while (!replies.getLast().matches("Z .|G|" + CLOSED));
    return replies;
  }

  /** Like {@link #replies}, without keeping rows. */
  List<String> repliesAfterRows() throws IOException {
    String reply = reply();
    while (reply.startsWith("D")) {
      reply = reply();
    }
    return Stream.concat(Stream.of(reply), replies().stream()).toList();
  }

  String reply() throws IOException {
    int type = in.read();
    if (type < 0) {
      return CLOSED;
    }
    ByteBuffer body = ByteBuffer.wrap(in.readNBytes(in.readInt() - Integer.BYTES));
    String content = content((char) type, body);
    return content.isEmpty() ? Character.toString(type) : (char) type + " " + content;
  }

  /** A field of the last error or notice. */
  String errorField(char code) {
    return lastError.get(code);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private String content(char type, ByteBuffer body) {
    return switch (type) {
      case 'C' -> string(body);
      case 'Z', 'd' -> UTF_8.decode(body).toString();
      case 'S' -> string(body) + "=" + string(body);
      case 'E', 'N' -> report(body);
      case 'D' -> list(body, () -> value(body));
      case 't' -> list(body, () -> Integer.toString(body.getInt()));
      case 'v' -> Integer.toHexString(body.getInt());
      case 'K' -> {
        processId = body.getInt();
        secret = body.getInt();
        yield "";
      }
      default -> "";
    };
  }

  private String report(ByteBuffer body) {
    lastError.clear();
    for (char code = (char) body.get(); code != 0; code = (char) body.get()) {
      lastError.put(code, string(body));
    }
    return lastError.get('C') + (lastError.get('V').equals("FATAL") ? " fatal" : "");
  }

  private static String list(ByteBuffer body, Supplier<String> element) {
    return Stream.generate(element).limit(body.getShort()).collect(Collectors.joining(","));
  }

  private static String value(ByteBuffer body) {
    int length = body.getInt();
    if (length < 0) {
      return "NULL";
    }
    byte[] bytes = new byte[length];
    body.get(bytes);
    return new String(bytes, UTF_8);
  }

  private static String string(ByteBuffer body) {
    int start = body.position();
    int end = start;
    while (body.get(end) != 0) {
      end++;
    }
    body.position(end + 1);
    return UTF_8.decode(body.slice(start, end - start)).toString();
  }

  private static byte[] encode(Object... fields) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (Object field : fields) {
      out.writeBytes(
          switch (field) {
            case String text -> (text + "\0").getBytes(UTF_8);
            case Integer number -> ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
            case Short number -> ByteBuffer.allocate(Short.BYTES).putShort(number).array();
            case Character letter -> new byte[] {(byte) letter.charValue()};
            default -> (byte[]) field;
          });
    }
    return out.toByteArray();
  }
}

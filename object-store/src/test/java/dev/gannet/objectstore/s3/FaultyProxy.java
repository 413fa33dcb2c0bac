package dev.gannet.objectstore.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Stands on loopback before an HTTP server, notes the requests, and spoils those it is told to. */
final class FaultyProxy implements AutoCloseable {
  enum Fault {
    NONE,
    INTERNAL_ERROR,
    SLOW_DOWN,
    ERROR_INSIDE_200,
    STORAGE_FULL,
    RESET,
    SILENCE,
    /** The server does the work, and the client never hears. */
    LOST_REPLY,
    HALF_A_BODY,
    TRICKLE,
    DAMAGED_REQUEST,
    DAMAGED_REPLY
  }

  private record Plan(Pattern requestLine, Fault fault) {}

  /** The head of each request. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  volatile Fault otherwise = Fault.NONE;

  private final List<Plan> plans = new ArrayList<>();
  private final URI server;
  private final ServerSocket listener;

  FaultyProxy(URI server) {
    this.server = server;
    try {
      listener = new ServerSocket(0, 100, InetAddress.ofLiteral("127.0.0.1"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Thread.startVirtualThread(this::accept);
  }

  URI endpoint() {
    return URI.create("http://127.0.0.1:" + listener.getLocalPort());
  }

  /** Spoils the next requests that start with this pattern. */
  synchronized void plan(String requestLine, Fault... faults) {
    Stream.of(faults).forEach(fault -> plans.add(new Plan(Pattern.compile(requestLine), fault)));
  }

  synchronized boolean hasPlans() {
    return !plans.isEmpty();
  }

  private synchronized Fault faultFor(String head) {
    Optional<Plan> due =
        plans.stream().filter(plan -> plan.requestLine().matcher(head).lookingAt()).findFirst();
    due.ifPresent(plans::remove);
    return due.map(Plan::fault).orElse(otherwise);
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        Thread.startVirtualThread(() -> serve(client));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void serve(Socket client) {
    try (client) {
      InputStream in = new BufferedInputStream(client.getInputStream());
      String head = readHead(in);
      requests.add(head);
      Matcher length = Pattern.compile("(?im)^content-length: (\\d+)").matcher(head);
      byte[] body = in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
      OutputStream out = client.getOutputStream();
      switch (faultFor(head)) {
        case NONE -> out.write(forward(head, body));
        case INTERNAL_ERROR -> out.write(error(500, "InternalError"));
        case SLOW_DOWN -> out.write(error(503, "SlowDown"));
        case ERROR_INSIDE_200 -> out.write(error(200, "InternalError"));
        case STORAGE_FULL -> out.write(error(507, "XMinioStorageFull"));
        case RESET -> client.setSoLinger(true, 0);
        case SILENCE -> in.transferTo(OutputStream.nullOutputStream());
        case LOST_REPLY -> forward(head, body);
        case HALF_A_BODY -> {
          byte[] reply = forward(head, body);
          out.write(reply, 0, (bodyStart(reply) + reply.length) / 2);
        }
        case TRICKLE -> trickle(forward(head, body), out);
        case DAMAGED_REQUEST -> out.write(forward(head, damaged(body)));
        case DAMAGED_REPLY -> out.write(damaged(forward(head, body)));
      }
    } catch (IOException | InterruptedException gone) {
      // The client gave up.
    }
  }

  private static String readHead(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      head.append((char) next);
    }
    return head.toString();
  }

  /** One request for each connection, so that a reply ends where its stream does. */
  private byte[] forward(String head, byte[] body) throws IOException {
    try (Socket socket = new Socket(server.getHost(), server.getPort())) {
      String closing =
          head.replaceAll("(?im)^connection:.*\r\n", "")
              .replace("\r\n\r\n", "\r\nConnection: close\r\n\r\n");
      socket.getOutputStream().write(closing.getBytes(ISO_8859_1));
      socket.getOutputStream().write(body);
      return socket.getInputStream().readAllBytes();
    }
  }

  private static void trickle(byte[] reply, OutputStream out)
      throws IOException, InterruptedException {
    int start = bodyStart(reply);
    out.write(reply, 0, start);
    for (int at = start; at < reply.length; at++) {
      out.write(reply[at]);
      Thread.sleep(20);
    }
  }

  private static int bodyStart(byte[] reply) {
    return new String(reply, ISO_8859_1).indexOf("\r\n\r\n") + 4;
  }

  private static byte[] damaged(byte[] bytes) {
    bytes[bytes.length - 1] ^= 1;
    return bytes;
  }

  private static byte[] error(int status, String code) {
    String body = "<Error><Code>%s</Code><Message>planned</Message></Error>".formatted(code);
    return "HTTP/1.1 %d Planned\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"
        .formatted(status, body.length(), body)
        .getBytes(ISO_8859_1);
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}

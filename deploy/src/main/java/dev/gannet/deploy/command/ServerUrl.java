package dev.gannet.deploy.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a client on this machine reaches a warehouse, as the superuser. */
record ServerUrl(InetAddress host, int port) {
  /** The superuser and the first database. */
  private static final String GANNET = "gannet";

  static ServerUrl of(InetSocketAddress bound) {
    InetAddress host = bound.getAddress();
    return new ServerUrl(
        host.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : host, bound.getPort());
  }

  /** The one line that scripts wait for. */
  String readyLine() {
    return "ready: postgresql://%s@%s:%d/%s"
        .formatted(GANNET, InetAddresses.toUriString(host), port, GANNET);
  }

  /** Says that the server is ready. Only that line goes to the standard output. */
  void announce(int httpPort) {
    System.err.println("REST API: " + rest(httpPort));
    System.out.println(readyLine());
  }

  String rest(int httpPort) {
    return "http://" + InetAddresses.toUriString(host) + ":" + httpPort + "/api/v1";
  }

  String jdbc() {
    return "jdbc:postgresql://%s:%d/%s?user=%s"
        .formatted(InetAddresses.toUriString(host), port, GANNET, GANNET);
  }

  String psql() {
    return "psql -h %s -p %d -U %s %s"
        .formatted(InetAddresses.toAddrString(host), port, GANNET, GANNET);
  }

  /** Takes JDBC's form of URL or libpq's. The user is the superuser unless the URL names one. */
  static Connection connect(String url, Optional<String> password) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("user", GANNET);
    password.ifPresent(text -> properties.setProperty("password", text));
    Matcher libpq =
        Pattern.compile("postgres(?:ql)?://(?:([^:@/]+)(?::([^@/]*))?@)?(.*)").matcher(url);
    if (!libpq.matches()) {
      return DriverManager.getConnection(url, properties);
    }
    Optional.ofNullable(libpq.group(1))
        .ifPresent(user -> properties.setProperty("user", decode(user)));
    Optional.ofNullable(libpq.group(2))
        .ifPresent(text -> properties.setProperty("password", decode(text)));
    return DriverManager.getConnection("jdbc:postgresql://" + libpq.group(3), properties);
  }

  private static String decode(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }
}

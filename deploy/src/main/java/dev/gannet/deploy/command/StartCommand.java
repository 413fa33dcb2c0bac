package dev.gannet.deploy.command;

import dev.gannet.deploy.Standalone;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
    name = "start",
    sortOptions = false,
    description = "Run all roles in one foreground process.")
final class StartCommand implements Callable<Integer> {
  @Mixin final ServerOptions options = new ServerOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    try (Cleanup cleanup = new Cleanup()) {
      Standalone warehouse = cleanup.add(Standalone.start(options.resolve()));
      ServerUrl.of(warehouse.address()).announce(warehouse.httpPort());
      cleanup.awaitSignal();
    }
    return ExitCode.OK;
  }
}

package dev.gannet.deploy.node;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.deploy.StartupException;
import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.MetadataService;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.cluster.Retries;
import dev.gannet.metadata.cluster.Token;
import dev.gannet.metadata.cluster.Warehouse;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.security.SecureRandom;

/** What a server's options do to the catalog before it takes clients. */
public final class FirstSteps {
  private static final String ADMIN_TOKEN = "admin";

  private FirstSteps() {}

  /**
   * Sizes the default warehouse if the options say how, and makes the superuser's token if there is
   * none.
   */
  public static void take(MetadataService metadata, WarehouseConfig config) {
    config
        .executors()
        .ifPresent(
            count -> Retries.commit(metadata::begin, catalog -> sizeDefault(catalog, count)));
    if (Retries.commit(metadata::begin, catalog -> Token.find(catalog, ADMIN_TOKEN)).isEmpty()) {
      issueAdminToken(metadata, WarehouseConfig.adminToken(config.data()));
    }
  }

  private static Warehouse sizeDefault(Transaction catalog, int count) {
    Warehouse old = Warehouse.named(catalog, Warehouse.DEFAULT.name());
    Warehouse sized =
        old.sized(
            old.autoscales() ? Math.clamp(count, old.minExecutors(), old.maxExecutors()) : count);
    return sized.equals(old) ? old : catalog.replace(old, sized);
  }

  /**
   * The file is written before the commit, so no crash leaves a token whose secret is lost. Its
   * lock keeps coordinators that share the directory from overwriting the one that won.
   */
  private static void issueAdminToken(MetadataService metadata, Path file) {
    try (FileChannel channel = SecretFiles.open(file);
        FileLock _ = channel.lock();
        Transaction catalog = metadata.begin()) {
      if (Token.find(catalog, ADMIN_TOKEN).isEmpty()) {
        SecretFiles.write(
            channel,
            Token.issue(catalog, ADMIN_TOKEN, CatalogObject.SUPERUSER, new SecureRandom()));
        catalog.commit();
      }
    } catch (IOException e) {
      throw new StartupException("write \"" + file + "\"", e);
    } catch (SqlError e) {
      // A coordinator with a directory of its own has made it meanwhile.
      if (e.state() != SqlState.DUPLICATE_OBJECT) {
        throw e;
      }
    }
  }
}

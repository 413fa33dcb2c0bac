package dev.gannet.executor.task;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.control.Checkpoints;
import dev.gannet.core.control.CoordinatorCalls;
import dev.gannet.core.control.Stage;
import dev.gannet.core.control.TaskReport;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.storage.WriteResult;
import dev.gannet.core.vector.Scratch;
import dev.gannet.executor.aggregate.Aggregation;
import dev.gannet.executor.aggregate.SortedAggregation;
import dev.gannet.executor.join.BuildRows;
import dev.gannet.executor.join.JoinBuild;
import dev.gannet.executor.join.JoinProbe;
import dev.gannet.executor.join.JoinRules;
import dev.gannet.executor.join.JoinTable;
import dev.gannet.executor.key.KeyFilter;
import dev.gannet.executor.load.FileWriting;
import dev.gannet.executor.load.TextParsing;
import dev.gannet.executor.motion.FilterExchange;
import dev.gannet.executor.motion.Motions;
import dev.gannet.executor.motion.Sending;
import dev.gannet.executor.pipeline.Mapping;
import dev.gannet.executor.pipeline.Meter;
import dev.gannet.executor.pipeline.Pipeline;
import dev.gannet.executor.pipeline.Sink;
import dev.gannet.executor.pipeline.SinkPool;
import dev.gannet.executor.pipeline.Source;
import dev.gannet.executor.pipeline.TaskContext;
import dev.gannet.executor.pipeline.Transform;
import dev.gannet.executor.rows.FilterRows;
import dev.gannet.executor.rows.GenerateRows;
import dev.gannet.executor.rows.ProjectRows;
import dev.gannet.executor.rows.RowWindow;
import dev.gannet.executor.rows.SharedRows;
import dev.gannet.executor.rows.ValueRows;
import dev.gannet.executor.scan.RuntimeFilter;
import dev.gannet.executor.scan.TableScan;
import dev.gannet.executor.sort.Bucketing;
import dev.gannet.executor.sort.Sorting;
import dev.gannet.executor.window.Windowing;
import dev.gannet.functions.evaluation.Folding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Cuts a task's fragments into pipelines, at the operators that need all their input. A node gives
 * a list of pipelines, which run in turn: a union has one for each arm.
 */
public final class PipelineBuilder {
  private record SharedInput(SharedRows rows, CompletableFuture<?> filled) {}

  private record BuildSide(JoinBuild build, CompletableFuture<?> built) {}

  /** The meter of the sinks that belong to no plan node. */
  private final Meter unattributed = new Meter();

  private final TaskContext context;
  private final Services services;
  private final Motions motions;
  private final Map<Integer, Stage> stages = new LinkedHashMap<>();
  private final List<FilterRoutes.Route> routes;
  private final Map<FilterRoutes.Origin, CompletableFuture<Optional<KeyFilter>>> filters =
      new LinkedHashMap<>();
  private final Map<Integer, SharedInput> sharedInputs = new HashMap<>();
  private final Map<Integer, RecursiveUnion> recursions = new HashMap<>();

  /** The build sides of recursions' joins that are the same in every round, by the join's id. */
  private final Map<Integer, BuildSide> keptBuilds = new HashMap<>();

  private final List<FileWriting> writings = new ArrayList<>();
  private final List<CompletableFuture<?>> work = new ArrayList<>();
  private final CompletableFuture<Void> start = new CompletableFuture<>();

  private PipelineBuilder(TaskContext context, Services services) {
    this.context = context;
    this.services = services;
    motions = new Motions(context, services.bus(), services.store(), services.rpc());
    context.task().stages().forEach(stage -> stages.put(stage.fragment().id(), stage));
    routes =
        FilterRoutes.find(
            stages, context.task().checkpoints().saving() != Checkpoints.Saving.NOTHING);
    routes.forEach(route -> filters.putIfAbsent(route.origin(), new CompletableFuture<>()));
  }

  /** Builds one round of a recursion, with what its parent has made for all rounds. */
  private PipelineBuilder(PipelineBuilder parent) {
    context = parent.context;
    services = parent.services;
    motions = parent.motions;
    routes = List.of();
    sharedInputs.putAll(parent.sharedInputs);
    recursions.putAll(parent.recursions);
    keptBuilds.putAll(parent.keptBuilds);
  }

  /** Runs this executor's stages. The future completes when nothing of them runs any more. */
  public static CompletableFuture<TaskReport> run(TaskContext context, Services services) {
    PipelineBuilder builder = new PipelineBuilder(context, services);
    for (Stage stage : builder.stages.values()) {
      if (stage.senders().contains(context.node())) {
        builder.addStage(stage);
      }
    }
    builder.start.complete(null);
    return CompletableFuture.allOf(builder.work.toArray(CompletableFuture<?>[]::new))
        .handle(
            (_, failure) -> {
              if (failure != null) {
                context.fail(failure);
              }
              context.checkAlive();
              return new TaskReport(
                  context.profiles(),
                  builder.writings.stream()
                      .map(FileWriting::written)
                      .reduce(WriteResult.NOTHING, WriteResult::plus));
            });
  }

  private void addStage(Stage stage) {
    Sending sending = motions.sending(stage);
    if (stage.fragment().root() instanceof PlanNode.Write write) {
      FileWriting writing =
          new FileWriting(
              write, stage.senders().indexOf(context.node()), context, services.store());
      writings.add(writing);
      work.add(
          fill(meter(write), writing, pipelines(write.input(), stage))
              .thenRun(() -> sending.complete(List.of(), Scratch.OWNED)));
    } else {
      work.add(
          fill(unattributed, sending, pipelines(stage.fragment().root(), stage))
              .thenCompose(_ -> context.unlessFailed(sending.saved())));
    }
  }

  private List<Pipeline> pipelines(PlanNode node, Stage stage) {
    int batchRows = context.batchRows();
    return switch (node) {
      case PlanNode.Scan scan -> List.of(scan(scan));
      case PlanNode.Values values ->
          List.of(
              source(values, () -> new ValueRows(values, context.task().parameters(), batchRows)));
      case PlanNode.Receive receive ->
          List.of(
              source(
                  receive,
                  motions.receiving(receive, requireNonNull(stages.get(receive.fragment())))));
      case PlanNode.Filter filter -> {
        Expr condition = bind(filter.condition());
        yield through(filter, stage, () -> new FilterRows(condition));
      }
      case PlanNode.Project project -> {
        List<Expr> expressions = project.expressions().stream().map(this::bind).toList();
        yield through(project, stage, () -> new ProjectRows(expressions));
      }
      case PlanNode.Generate generate -> {
        List<Expr> operands = generate.operands().stream().map(this::bind).toList();
        yield through(generate, stage, () -> new GenerateRows(generate, operands, batchRows));
      }
      case PlanNode.Window window ->
          bucketed(window, window.spec().partition(), new Windowing(window, context), stage);
      case PlanNode.Aggregate aggregate
          when aggregate.calls().stream().anyMatch(call -> !call.order().isEmpty()) ->
          bucketed(aggregate, aggregate.keys(), new SortedAggregation(aggregate, context), stage);
      case PlanNode.Recursion recursion -> List.of(recursion(recursion, stage));
      case PlanNode.WorkTable table ->
          List.of(source(table, requireNonNull(recursions.get(table.table()))::readWorkTable));
      case PlanNode.Limit limit ->
          through(
              limit, stage, new RowWindow(bind(limit.offset()), bind(limit.count()))::newTransform);
      case PlanNode.ParseText parse ->
          through(parse, stage, () -> new TextParsing(parse, batchRows));
      case PlanNode.Join join -> join(join, stage);
      case PlanNode.Aggregate aggregate -> {
        Aggregation aggregation = new Aggregation(aggregate, context);
        CompletableFuture<?> filled =
            fill(meter(aggregate), aggregation, pipelines(aggregate.input(), stage));
        yield List.of(
            source(aggregate, aggregation).after(filled.thenCompose(_ -> aggregation.partition())));
      }
      case PlanNode.Sort sort -> {
        Sorting sorting = new Sorting(sort, bind(sort.limit()), context);
        yield List.of(
            source(sort, sorting)
                .after(fill(meter(sort), sorting, pipelines(sort.input(), stage))));
      }
      case PlanNode.Append append -> append(append, stage);
      case PlanNode.Shared shared -> List.of(shared(shared, stage));
      case PlanNode.CopyInput _, PlanNode.Write _ ->
          throw SqlError.internal("plan node %d is not the root of its fragment", node.id());
    };
  }

  private Pipeline scan(PlanNode.Scan scan) {
    List<RuntimeFilter> runtime =
        routes.stream()
            .filter(route -> route.scan() == scan.id())
            .map(
                route ->
                    new RuntimeFilter(route.column(), requireNonNull(filters.get(route.origin()))))
            .toList();
    CoordinatorCalls coordinator = services.rpc().coordinator(context.task().coordinator());
    Pipeline pipeline =
        source(
            scan,
            new TableScan(
                scan, bind(scan.filter()), runtime, context, coordinator, services.loader()));
    runtime.forEach(filter -> pipeline.after(context.unlessFailed(filter.keys())));
    return pipeline;
  }

  private List<Pipeline> join(PlanNode.Join join, Stage stage) {
    Meter meter = meter(join);
    BuildSide kept = keptBuilds.get(join.id());
    BuildSide side = kept != null ? kept : build(join, stage);
    JoinBuild build = side.build();
    CompletableFuture<?> built = side.built();
    Expr residual = bind(join.residual());
    Expr test = bind(join.test());
    List<Pipeline> pipelines = new ArrayList<>(pipelines(join.probe(), stage));
    for (Pipeline pipeline : pipelines) {
      pipeline
          .after(built)
          .add(
              meter, () -> new JoinProbe(join, residual, test, build.table(), context.batchRows()));
    }
    if (JoinRules.givesBuildRows(join.kind())) {
      pipelines.add(
          source(join, new BuildRows(join, build, context.batchRows()))
              .after(pipelines.getLast().done()));
    }
    if (kept == null) {
      work.add(pipelines.getLast().done().thenRun(build::release));
    }
    return pipelines;
  }

  private BuildSide build(PlanNode.Join join, Stage stage) {
    JoinBuild build = new JoinBuild(join, context.memory());
    CompletableFuture<?> built =
        fill(meter(join), build, pipelines(join.build(), stage))
            .thenRun(() -> publishFilters(join, build.table(), stage));
    work.add(context.failing(built));
    return new BuildSide(build, built);
  }

  private List<Pipeline> bucketed(
      PlanNode.Unary node, List<Integer> keys, Bucketing.Computation computation, Stage stage) {
    Bucketing buckets = new Bucketing(node.input().types(), keys, computation, context);
    return List.of(
        source(node, buckets).after(fill(meter(node), buckets, pipelines(node.input(), stage))));
  }

  private Pipeline recursion(PlanNode.Recursion node, Stage stage) {
    RecursiveStep step = new RecursiveStep(node);
    step.fixedBuilds()
        .forEach(
            join ->
                keptBuilds.put(
                    join.id(),
                    keptBuilds.containsKey(join.id())
                        ? keptBuilds.get(join.id())
                        : build(join, stage)));
    step.fixedInputs().forEach(input -> shared(input, stage));
    RecursiveUnion union =
        new RecursiveUnion(node, step.feedsItself(), sinks -> round(node, sinks, stage), context);
    Pipeline rows =
        source(node, union).after(fill(meter(node), union, pipelines(node.initial(), stage)));
    work.add(rows.done().thenCompose(_ -> union.release()));
    return rows;
  }

  private CompletableFuture<?> round(PlanNode.Recursion node, RecursiveUnion union, Stage stage) {
    PipelineBuilder round = new PipelineBuilder(this);
    round.recursions.put(node.table(), union);
    var _ = round.fill(meter(node), union, round.pipelines(node.step(), stage));
    round.start.complete(null);
    round.sharedInputs.keySet().removeAll(sharedInputs.keySet());
    return CompletableFuture.allOf(round.work.toArray(CompletableFuture<?>[]::new))
        .thenRun(() -> round.sharedInputs.values().forEach(input -> input.rows().release()));
  }

  private void publishFilters(PlanNode.Join join, JoinTable table, Stage stage) {
    int stream = 0;
    for (var entry : filters.entrySet()) {
      FilterRoutes.Origin origin = entry.getKey();
      stream--;
      if (origin.join() == join.id() && origin.exchanged()) {
        var _ =
            context
                .failing(
                    FilterExchange.exchange(
                        table.integerKey(origin.key()),
                        stream,
                        stage.senders(),
                        context,
                        meter(join),
                        services.bus()))
                .thenAccept(entry.getValue()::complete);
      } else if (origin.join() == join.id()) {
        entry.getValue().complete(Optional.of(table.filter(origin.key(), context.memory())));
      }
    }
  }

  private List<Pipeline> append(PlanNode.Append append, Stage stage) {
    List<Pipeline> all = new ArrayList<>();
    for (PlanNode input : append.inputs()) {
      List<Pipeline> arm = pipelines(input, stage);
      if (!all.isEmpty()) {
        arm.getFirst().after(all.getLast().done());
      }
      all.addAll(arm);
    }
    all.forEach(pipeline -> pipeline.add(meter(append), Mapping::identity));
    return all;
  }

  private Pipeline shared(PlanNode.Shared shared, Stage stage) {
    SharedInput input = sharedInputs.get(shared.id());
    if (input == null) {
      SharedRows rows = new SharedRows(shared.types(), context);
      List<Pipeline> filling =
          motions
              .restored(shared)
              .map(saved -> List.of(new Pipeline(context, unattributed, saved)))
              .orElseGet(() -> pipelines(shared.input(), stage));
      CompletableFuture<?> filled = fill(meter(shared), rows, filling);
      Optional<Sending> saving = motions.saving(shared, stage);
      if (saving.isPresent()) {
        Pipeline all = new Pipeline(context, unattributed, rows.reading()).after(filled);
        var _ = fill(unattributed, saving.get(), List.of(all));
      }
      input = new SharedInput(rows, filled);
      sharedInputs.put(shared.id(), input);
    }
    return source(shared, input.rows().reading()).after(input.filled());
  }

  private Pipeline source(PlanNode node, Source.Factory source) {
    return new Pipeline(context, meter(node), source);
  }

  private List<Pipeline> through(PlanNode.Unary node, Stage stage, Supplier<Transform> transform) {
    List<Pipeline> pipelines = pipelines(node.input(), stage);
    pipelines.forEach(pipeline -> pipeline.add(meter(node), transform));
    return pipelines;
  }

  private <S extends Sink> CompletableFuture<?> fill(
      Meter meter, Sink.Factory<S> sinks, List<Pipeline> pipelines) {
    work.add(new SinkPool<>(context, meter, sinks).fill(pipelines, start));
    return work.getLast();
  }

  private Meter meter(PlanNode node) {
    return context.meter(node.id());
  }

  private Expr bind(Expr expression) {
    return Folding.fold(expression.bind(context.task().parameters()));
  }
}

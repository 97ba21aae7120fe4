CREATE TABLE "postgres_readings" (
	"serial" integer PRIMARY KEY NOT NULL,
	"ts" bigint NOT NULL,
	"statistics" json NOT NULL
);
--> statement-breakpoint
CREATE TABLE "service_inspections" (
	"service_id" text PRIMARY KEY NOT NULL,
	"inspected_at" bigint NOT NULL,
	"status" text NOT NULL,
	"failing" json NOT NULL
);
--> statement-breakpoint
CREATE TABLE "slo_rounds" (
	"project_id" text PRIMARY KEY NOT NULL,
	"latest_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "slo_watches" (
	"service_id" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"served_at" bigint NOT NULL,
	"burns" boolean NOT NULL,
	"raised" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "incident_leads" (
	"service_id" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"suspects" text[] NOT NULL,
	"ongoing" boolean NOT NULL
);
--> statement-breakpoint
CREATE TABLE "log_warnings" (
	"project_id" text NOT NULL,
	"service_id" text NOT NULL,
	"pattern_id" text NOT NULL,
	"raised_at" bigint NOT NULL,
	"detail" text NOT NULL,
	"open" boolean NOT NULL,
	CONSTRAINT "log_warnings_service_id_pattern_id_pk" PRIMARY KEY("service_id","pattern_id")
);
--> statement-breakpoint
CREATE TABLE "log_batches" (
	"id" bigint GENERATED ALWAYS AS IDENTITY (sequence name "log_batches_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"project_id" text NOT NULL,
	"min_ts" bigint NOT NULL,
	"max_ts" bigint NOT NULL,
	"arrival" "xid8",
	"small_since" bigint,
	"size" integer NOT NULL,
	"levels" smallint NOT NULL,
	"sources" text[] NOT NULL,
	"traces" integer[] NOT NULL,
	"bloom" "bytea" NOT NULL,
	"heads" "bytea" NOT NULL,
	"details" "bytea" NOT NULL
) PARTITION BY RANGE ("max_ts");
--> statement-breakpoint
ALTER TABLE "log_batches" ALTER COLUMN "traces" SET STORAGE EXTERNAL;
--> statement-breakpoint
ALTER TABLE "log_batches" ALTER COLUMN "bloom" SET STORAGE EXTERNAL;
--> statement-breakpoint
ALTER TABLE "log_batches" ALTER COLUMN "heads" SET STORAGE EXTERNAL;
--> statement-breakpoint
ALTER TABLE "log_batches" ALTER COLUMN "details" SET STORAGE EXTERNAL;
--> statement-breakpoint
CREATE TABLE "log_counts" (
	"project_id" text NOT NULL,
	"step_ms" integer NOT NULL,
	"bucket" bigint NOT NULL,
	"pattern" integer NOT NULL,
	"level" smallint NOT NULL,
	"count" bigint NOT NULL,
	CONSTRAINT "log_counts_pk" PRIMARY KEY("project_id","step_ms","bucket","pattern","level")
);
--> statement-breakpoint
CREATE TABLE "log_marks" (
	"project_id" text NOT NULL,
	"patterns" integer[] NOT NULL,
	"levels" smallint[] NOT NULL,
	"counts" integer[] NOT NULL,
	"firsts" bigint[] NOT NULL,
	"lasts" bigint[] NOT NULL
);
--> statement-breakpoint
ALTER TABLE "log_marks" ALTER COLUMN "patterns" SET STORAGE EXTERNAL;
--> statement-breakpoint
ALTER TABLE "log_marks" ALTER COLUMN "levels" SET STORAGE EXTERNAL;
--> statement-breakpoint
ALTER TABLE "log_marks" ALTER COLUMN "counts" SET STORAGE EXTERNAL;
--> statement-breakpoint
ALTER TABLE "log_marks" ALTER COLUMN "firsts" SET STORAGE EXTERNAL;
--> statement-breakpoint
ALTER TABLE "log_marks" ALTER COLUMN "lasts" SET STORAGE EXTERNAL;
--> statement-breakpoint
CREATE TABLE "log_patterns" (
	"key" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "log_patterns_key_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"project_id" text NOT NULL,
	"service_id" text NOT NULL,
	"id" text NOT NULL,
	"level" smallint NOT NULL,
	"template" text NOT NULL,
	"sample" text NOT NULL,
	"first_seen" bigint NOT NULL,
	"last_seen" bigint NOT NULL,
	"created_at" bigint NOT NULL,
	CONSTRAINT "log_patterns_serviceId_id_unique" UNIQUE("service_id","id")
);
--> statement-breakpoint
CREATE TABLE "service_calls" (
	"project_id" text NOT NULL,
	"service_id" text NOT NULL,
	"dependency_id" text NOT NULL,
	"peer" text NOT NULL,
	"endpoint" text NOT NULL,
	"answers" integer NOT NULL,
	"last_seen_at" bigint NOT NULL,
	CONSTRAINT "service_calls_pk" PRIMARY KEY("service_id","peer","dependency_id","endpoint")
);
--> statement-breakpoint
CREATE TABLE "service_identities" (
	"project_id" text NOT NULL,
	"name" text NOT NULL,
	"namespace" text NOT NULL,
	"cluster_namespace" text NOT NULL,
	"environment" text NOT NULL,
	"service_id" text NOT NULL,
	CONSTRAINT "service_identities_pk" PRIMARY KEY("project_id","name","namespace","cluster_namespace","environment")
);
--> statement-breakpoint
CREATE TABLE "service_instances" (
	"service_id" text NOT NULL,
	"name" text NOT NULL,
	"host" text,
	"version" text,
	"last_seen_at" bigint NOT NULL,
	CONSTRAINT "service_instances_service_id_name_pk" PRIMARY KEY("service_id","name")
);
--> statement-breakpoint
CREATE TABLE "trace_witnesses" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "trace_witnesses_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"project_id" text NOT NULL,
	"trace_ids" text[] NOT NULL,
	"is_news" boolean NOT NULL,
	"attempt" integer NOT NULL,
	"due_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "span_rollups" (
	"bucket" bigint NOT NULL,
	"tier" smallint NOT NULL,
	"list" smallint NOT NULL,
	"ebpf" boolean NOT NULL,
	"project_id" text NOT NULL,
	"service_id" text NOT NULL,
	"data" "bytea" NOT NULL,
	CONSTRAINT "span_rollups_pk" PRIMARY KEY("project_id","list","tier","bucket","service_id","ebpf")
);
--> statement-breakpoint
CREATE TABLE "span_tally_names" (
	"service_id" text NOT NULL,
	"kind" text NOT NULL,
	"name" text NOT NULL,
	"seen_at" bigint NOT NULL,
	CONSTRAINT "span_tally_names_service_id_kind_name_pk" PRIMARY KEY("service_id","kind","name")
);
--> statement-breakpoint
CREATE TABLE "span_batches" (
	"first_ts" bigint NOT NULL,
	"last_ts" bigint NOT NULL,
	"id" bigint NOT NULL,
	"ebpf" boolean NOT NULL,
	"project_id" text NOT NULL,
	"services" integer[] NOT NULL,
	"endpoints" integer[] NOT NULL,
	"traits" smallint[] NOT NULL,
	"fastest" real[] NOT NULL,
	"slowest" real[] NOT NULL,
	"bloom" "bytea" NOT NULL,
	"outlines" "bytea" NOT NULL,
	"details" "bytea" NOT NULL
) PARTITION BY RANGE ("last_ts");
--> statement-breakpoint
ALTER TABLE "span_batches" ALTER COLUMN "bloom" SET STORAGE EXTERNAL;
--> statement-breakpoint
ALTER TABLE "span_batches" ALTER COLUMN "outlines" SET STORAGE EXTERNAL;
--> statement-breakpoint
ALTER TABLE "span_batches" ALTER COLUMN "details" SET STORAGE EXTERNAL;
--> statement-breakpoint
CREATE TABLE "span_traces" (
	"trace" bigint NOT NULL,
	"last_ts" bigint NOT NULL,
	"batch_id" bigint NOT NULL
) PARTITION BY RANGE ("last_ts");
--> statement-breakpoint
ALTER TABLE "services" ADD COLUMN "environment" text;--> statement-breakpoint
ALTER TABLE "services" ADD COLUMN "workload_kind" text;--> statement-breakpoint
ALTER TABLE "services" ADD COLUMN "category" text DEFAULT 'application' NOT NULL;--> statement-breakpoint
ALTER TABLE "services" ADD COLUMN "types" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "services" ADD COLUMN "last_seen_at" bigint;--> statement-breakpoint
ALTER TABLE "service_inspections" ADD CONSTRAINT "service_inspections_service_id_services_id_fk" FOREIGN KEY ("service_id") REFERENCES "public"."services"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "slo_rounds" ADD CONSTRAINT "slo_rounds_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "slo_watches" ADD CONSTRAINT "slo_watches_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "incident_leads" ADD CONSTRAINT "incident_leads_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "log_warnings" ADD CONSTRAINT "log_warnings_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "log_patterns" ADD CONSTRAINT "log_patterns_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_calls" ADD CONSTRAINT "service_calls_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_calls" ADD CONSTRAINT "service_calls_service_id_services_id_fk" FOREIGN KEY ("service_id") REFERENCES "public"."services"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_calls" ADD CONSTRAINT "service_calls_dependency_id_services_id_fk" FOREIGN KEY ("dependency_id") REFERENCES "public"."services"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_identities" ADD CONSTRAINT "service_identities_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_identities" ADD CONSTRAINT "service_identities_service_id_services_id_fk" FOREIGN KEY ("service_id") REFERENCES "public"."services"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_instances" ADD CONSTRAINT "service_instances_service_id_services_id_fk" FOREIGN KEY ("service_id") REFERENCES "public"."services"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "slo_watches_project_id_index" ON "slo_watches" USING btree ("project_id");--> statement-breakpoint
CREATE INDEX "incident_leads_project_id_index" ON "incident_leads" USING btree ("project_id");--> statement-breakpoint
CREATE INDEX "log_batches_project_id_max_ts_id_index" ON "log_batches" USING btree ("project_id","max_ts","id");--> statement-breakpoint
CREATE INDEX "log_batches_id_index" ON "log_batches" USING btree ("id");--> statement-breakpoint
CREATE INDEX "log_batches_arrival_index" ON "log_batches" USING btree ("arrival") WHERE arrival is not null;--> statement-breakpoint
CREATE INDEX "log_batches_small_since_index" ON "log_batches" USING btree ("small_since") WHERE small_since is not null;--> statement-breakpoint
CREATE INDEX "log_batches_traces_index" ON "log_batches" USING gin ("traces") WITH (gin_pending_list_limit=1024);--> statement-breakpoint
CREATE INDEX "log_patterns_project_id_index" ON "log_patterns" USING btree ("project_id");--> statement-breakpoint
CREATE INDEX "service_calls_dependency_id_index" ON "service_calls" USING btree ("dependency_id");--> statement-breakpoint
CREATE INDEX "service_calls_project_id_index" ON "service_calls" USING btree ("project_id");--> statement-breakpoint
CREATE INDEX "service_identities_service_id_index" ON "service_identities" USING btree ("service_id");--> statement-breakpoint
CREATE INDEX "span_batches_project_id_last_ts_id_index" ON "span_batches" USING btree ("project_id","last_ts","id");--> statement-breakpoint
CREATE INDEX "span_traces_trace_index" ON "span_traces" USING btree ("trace");
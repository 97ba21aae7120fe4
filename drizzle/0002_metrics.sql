CREATE TABLE "rules" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"name" text NOT NULL,
	"promql" text NOT NULL,
	"for_ms" bigint NOT NULL,
	"severity" text NOT NULL,
	"service" text,
	"summary" text,
	"every_ms" integer,
	"paused" boolean NOT NULL,
	"source" text NOT NULL,
	"created_at" bigint NOT NULL,
	"archived_at" bigint,
	"due_at" bigint,
	"claimed_by" text,
	"turn" bigint DEFAULT 0 NOT NULL,
	"evaluated_at" bigint,
	"took_ms" integer DEFAULT 0 NOT NULL,
	"seen_at" bigint,
	"resumed_at" bigint,
	"error" text,
	"failing_since" bigint,
	"timers" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"raised" jsonb DEFAULT '{"series":[],"more":0,"failure":false}'::jsonb NOT NULL,
	"instances" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"firing" integer DEFAULT 0 NOT NULL,
	"pending" integer DEFAULT 0 NOT NULL,
	CONSTRAINT "rules_projectId_name_unique" UNIQUE("project_id","name")
);
--> statement-breakpoint
CREATE TABLE "otlp_counters" (
	"series_id" integer PRIMARY KEY NOT NULL,
	"point_at" bigint NOT NULL,
	"sample_at" bigint NOT NULL,
	"total" double precision NOT NULL,
	"carry_until" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "pins" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"service_id" text NOT NULL,
	"title" text NOT NULL,
	"query" text NOT NULL,
	"unit" text,
	"source" text NOT NULL,
	"position" integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE "series_by_day" (
	"start" bigint NOT NULL,
	"first_ts" bigint NOT NULL,
	"last_ts" bigint NOT NULL,
	"samples" bigint NOT NULL,
	"series_id" integer NOT NULL,
	"buckets" integer NOT NULL,
	"tally" "bytea" NOT NULL,
	"first" "bytea" NOT NULL,
	"last" "bytea" NOT NULL,
	"sum" "bytea" NOT NULL,
	"min" "bytea" NOT NULL,
	"max" "bytea" NOT NULL,
	CONSTRAINT "series_by_day_series_id_start_pk" PRIMARY KEY("series_id","start")
) PARTITION BY RANGE ("start");
--> statement-breakpoint
CREATE TABLE "series_by_hour" (
	"start" bigint NOT NULL,
	"first_ts" bigint NOT NULL,
	"last_ts" bigint NOT NULL,
	"samples" bigint NOT NULL,
	"series_id" integer NOT NULL,
	"buckets" integer NOT NULL,
	"tally" "bytea" NOT NULL,
	"first" "bytea" NOT NULL,
	"last" "bytea" NOT NULL,
	"sum" "bytea" NOT NULL,
	"min" "bytea" NOT NULL,
	"max" "bytea" NOT NULL,
	CONSTRAINT "series_by_hour_series_id_start_pk" PRIMARY KEY("series_id","start")
) PARTITION BY RANGE ("start");
--> statement-breakpoint
CREATE TABLE "series_marks" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "series_marks_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"shelf" text NOT NULL,
	"start" bigint NOT NULL,
	"until" bigint NOT NULL,
	"ids" integer[] NOT NULL
);
--> statement-breakpoint
CREATE TABLE "series_usage" (
	"project_id" text NOT NULL,
	"until" bigint NOT NULL,
	"leases" integer NOT NULL,
	CONSTRAINT "series_usage_project_id_until_pk" PRIMARY KEY("project_id","until")
);
--> statement-breakpoint
CREATE TABLE "metric_metadata" (
	"project_id" text NOT NULL,
	"name" text NOT NULL,
	"type" text NOT NULL,
	"unit" text NOT NULL,
	"help" text NOT NULL,
	"said_on" bigint NOT NULL,
	CONSTRAINT "metric_metadata_project_id_name_pk" PRIMARY KEY("project_id","name")
);
--> statement-breakpoint
CREATE TABLE "series_leases" (
	"series_id" integer PRIMARY KEY NOT NULL,
	"until" bigint NOT NULL
);
--> statement-breakpoint
ALTER TABLE "series" ADD COLUMN "name" text GENERATED ALWAYS AS (coalesce(labels ->> '__name__', '')) STORED;--> statement-breakpoint
ALTER TABLE "series" ADD COLUMN "first_ts" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "series_batches" ADD COLUMN "version" smallint DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE "rules" ADD CONSTRAINT "rules_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pins" ADD CONSTRAINT "pins_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pins" ADD CONSTRAINT "pins_service_id_services_id_fk" FOREIGN KEY ("service_id") REFERENCES "public"."services"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "pins_service_id_index" ON "pins" USING btree ("service_id");--> statement-breakpoint
CREATE INDEX "series_leases_until_index" ON "series_leases" USING btree ("until");--> statement-breakpoint
CREATE INDEX "series_project_id_shelf_name_index" ON "series" USING btree ("project_id","shelf","name") WHERE name is not null;--> statement-breakpoint
CREATE INDEX "series_labels_index" ON "series" USING gin ("labels" jsonb_path_ops) WITH (gin_pending_list_limit=256);
CREATE TABLE "accounts" (
	"user_id" text NOT NULL,
	"type" text NOT NULL,
	"provider" text NOT NULL,
	"provider_account_id" text NOT NULL,
	"refresh_token" text,
	"access_token" text,
	"expires_at" integer,
	"token_type" text,
	"scope" text,
	"id_token" text,
	"session_state" text,
	CONSTRAINT "accounts_provider_provider_account_id_pk" PRIMARY KEY("provider","provider_account_id")
);
--> statement-breakpoint
CREATE TABLE "projects" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"source" text NOT NULL,
	"created_at" bigint NOT NULL,
	"archived_at" bigint,
	CONSTRAINT "projects_name_unique" UNIQUE("name")
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"token_hash" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"expires" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sign_in_limits" (
	"address" text PRIMARY KEY NOT NULL,
	"full_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tokens" (
	"id" text PRIMARY KEY NOT NULL,
	"hash" text NOT NULL,
	"label" text NOT NULL,
	"scope" text NOT NULL,
	"project_id" text,
	"created_at" bigint NOT NULL,
	"last_used_at" bigint,
	CONSTRAINT "tokens_hash_unique" UNIQUE("hash")
);
--> statement-breakpoint
CREATE TABLE "users" (
	"id" text PRIMARY KEY NOT NULL,
	"email" text NOT NULL,
	"name" text,
	"email_verified" timestamp with time zone,
	"image" text,
	"role" text DEFAULT 'viewer' NOT NULL,
	"password_hash" text,
	"project_ids" text[],
	"created_at" bigint NOT NULL,
	CONSTRAINT "users_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "changes" (
	"id" text PRIMARY KEY NOT NULL,
	"serial" bigint GENERATED ALWAYS AS IDENTITY (sequence name "changes_serial_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"project_id" text NOT NULL,
	"service_id" text,
	"host" text,
	"ts" bigint NOT NULL,
	"kind" text NOT NULL,
	"title" text NOT NULL,
	"version" text,
	"url" text,
	"by" text,
	"commit" text,
	"ref" text,
	"vercel_project" text,
	"vercel_deployment" text,
	"events" text[] NOT NULL,
	"senders" text[] NOT NULL,
	"last_told_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "downtimes" (
	"since" bigint NOT NULL,
	"until" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "heartbeat_run_queue" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "heartbeat_run_queue_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"entries" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "heartbeats" (
	"check_id" text PRIMARY KEY NOT NULL,
	"due_at" bigint,
	"pulse" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "ping_attendance" (
	"part" text PRIMARY KEY NOT NULL,
	"seen_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "ping_queue" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "ping_queue_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"entries" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "ping_tokens" (
	"hash" text NOT NULL,
	"source" text NOT NULL,
	"check_id" text NOT NULL,
	CONSTRAINT "ping_tokens_hash_source_pk" PRIMARY KEY("hash","source")
);
--> statement-breakpoint
CREATE TABLE "run_details" (
	"ts" bigint NOT NULL,
	"latency_ms" double precision,
	"serial" integer NOT NULL,
	"status" text NOT NULL,
	"detail" text
) PARTITION BY RANGE ("ts");
--> statement-breakpoint
CREATE TABLE "run_groups" (
	"id" text PRIMARY KEY NOT NULL,
	"key" integer GENERATED ALWAYS AS IDENTITY (sequence name "run_groups_key_seq" INCREMENT BY -1 MINVALUE -2147483648 MAXVALUE -1 START WITH -1 CACHE 1)
);
--> statement-breakpoint
CREATE TABLE "runs_by_day" (
	"start" bigint NOT NULL,
	"key" integer NOT NULL,
	"data" "bytea" NOT NULL,
	CONSTRAINT "runs_by_day_key_start_pk" PRIMARY KEY("key","start")
) PARTITION BY RANGE ("start");
--> statement-breakpoint
CREATE TABLE "runs_by_four_hours" (
	"start" bigint NOT NULL,
	"key" integer NOT NULL,
	"data" "bytea" NOT NULL,
	CONSTRAINT "runs_by_four_hours_key_start_pk" PRIMARY KEY("key","start")
) PARTITION BY RANGE ("start");
--> statement-breakpoint
CREATE TABLE "runs_by_half_hour" (
	"start" bigint NOT NULL,
	"key" integer NOT NULL,
	"data" "bytea" NOT NULL,
	CONSTRAINT "runs_by_half_hour_key_start_pk" PRIMARY KEY("key","start")
) PARTITION BY RANGE ("start");
--> statement-breakpoint
CREATE TABLE "runs_by_minute" (
	"start" bigint NOT NULL,
	"key" integer NOT NULL,
	"data" "bytea" NOT NULL,
	CONSTRAINT "runs_by_minute_key_start_pk" PRIMARY KEY("key","start")
) PARTITION BY RANGE ("start");
--> statement-breakpoint
CREATE TABLE "runs_by_week" (
	"start" bigint NOT NULL,
	"key" integer NOT NULL,
	"data" "bytea" NOT NULL,
	CONSTRAINT "runs_by_week_key_start_pk" PRIMARY KEY("key","start")
) PARTITION BY RANGE ("start");
--> statement-breakpoint
CREATE TABLE "tallied_checks" (
	"serial" integer PRIMARY KEY NOT NULL,
	"check_id" text NOT NULL,
	"service_id" text,
	"project_id" text
);
--> statement-breakpoint
CREATE TABLE "check_changes" (
	"project_id" text NOT NULL,
	"check_id" text NOT NULL,
	"ts" bigint NOT NULL,
	"subject" text NOT NULL,
	"status" text NOT NULL,
	"title" text NOT NULL,
	"detail" text,
	CONSTRAINT "check_changes_check_id_ts_subject_status_pk" PRIMARY KEY("check_id","ts","subject","status")
);
--> statement-breakpoint
CREATE TABLE "check_leases" (
	"worker_id" text PRIMARY KEY NOT NULL,
	"shards" integer[] NOT NULL,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "checks" (
	"id" text PRIMARY KEY NOT NULL,
	"serial" integer GENERATED ALWAYS AS IDENTITY (sequence name "checks_serial_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"project_id" text NOT NULL,
	"service_id" text NOT NULL,
	"name" text NOT NULL,
	"file_id" text,
	"kind" text NOT NULL,
	"target" text,
	"every_ms" integer,
	"sealed_input" text NOT NULL,
	"revision" integer DEFAULT 1 NOT NULL,
	"status" text NOT NULL,
	"status_since" bigint NOT NULL,
	"known" text,
	"cut_off" boolean DEFAULT false NOT NULL,
	"ran_at" bigint,
	"last_detail" text,
	"last_value" double precision,
	"timings" jsonb,
	"expiry" jsonb,
	"expiring" boolean DEFAULT false NOT NULL,
	"source" text NOT NULL,
	"created_at" bigint NOT NULL,
	"archived_at" bigint,
	CONSTRAINT "checks_serial_unique" UNIQUE("serial")
);
--> statement-breakpoint
CREATE TABLE "holds" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"kind" text NOT NULL,
	"scope" text NOT NULL,
	"name" text,
	"reason" text,
	"starts" bigint NOT NULL,
	"ends" bigint NOT NULL,
	"repeat" text,
	"weekdays" text[],
	"timezone" text,
	"until" bigint,
	"ended_at" bigint,
	"over_by" bigint,
	"saved_at" bigint NOT NULL,
	"created_by" text,
	"source" text NOT NULL,
	"created_at" bigint NOT NULL,
	"archived_at" bigint
);
--> statement-breakpoint
CREATE TABLE "alert_changes" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "alert_changes_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"project_id" text NOT NULL,
	"key" text NOT NULL,
	"at" bigint NOT NULL,
	"severity" text,
	"title" text NOT NULL,
	"detail" text,
	"service_id" text,
	"service" text,
	"check_id" text,
	"reason" text
);
--> statement-breakpoint
CREATE TABLE "alerts" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"incident_id" text NOT NULL,
	"key" text NOT NULL,
	"severity" text NOT NULL,
	"title" text NOT NULL,
	"detail" text,
	"service_id" text,
	"service" text,
	"check_id" text,
	"started_at" bigint NOT NULL,
	"cleared_at" bigint,
	"clear_reason" text
);
--> statement-breakpoint
CREATE TABLE "incidents" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"group_key" text NOT NULL,
	"service_id" text,
	"service" text,
	"host" text,
	"title" text NOT NULL,
	"detail" text,
	"severity" text NOT NULL,
	"opened_at" bigint NOT NULL,
	"escalated_at" bigint,
	"resolved_at" bigint,
	"closed_at" bigint,
	"close_reason" text,
	"acknowledged_at" bigint,
	"acknowledged_by" text,
	"announced_at" bigint NOT NULL,
	"relapses" integer NOT NULL,
	"longest_gap_ms" integer NOT NULL,
	"healthy_since" bigint,
	"settles_at" bigint,
	"round" integer NOT NULL,
	"news" text,
	"paged_since" bigint,
	"review_at" bigint,
	"held_by" jsonb,
	"root_id" text,
	"folded" boolean NOT NULL,
	"stood_alone" boolean NOT NULL,
	"waits_until" bigint,
	"cause" jsonb,
	"impact" jsonb
);
--> statement-breakpoint
CREATE TABLE "incident_joins" (
	"root_id" text NOT NULL,
	"incident_id" text NOT NULL,
	"service" text NOT NULL,
	CONSTRAINT "incident_joins_root_id_incident_id_pk" PRIMARY KEY("root_id","incident_id")
);
--> statement-breakpoint
CREATE TABLE "project_reminders" (
	"project_id" text PRIMARY KEY NOT NULL,
	"critical_ms" bigint NOT NULL,
	"warning_ms" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "incident_timeline" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "incident_timeline_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"project_id" text NOT NULL,
	"incident_id" text NOT NULL,
	"ts" bigint NOT NULL,
	"kind" text NOT NULL,
	"title" text NOT NULL,
	"detail" text,
	"severity" text,
	"recovered" boolean DEFAULT false NOT NULL,
	"check_id" text,
	"by" text,
	"url" text
);
--> statement-breakpoint
CREATE TABLE "told_channels" (
	"incident_id" text NOT NULL,
	"channel_id" text NOT NULL,
	"round" integer NOT NULL,
	"received" boolean NOT NULL,
	CONSTRAINT "told_channels_incident_id_channel_id_pk" PRIMARY KEY("incident_id","channel_id")
);
--> statement-breakpoint
CREATE TABLE "outbox_paces" (
	"destination" text PRIMARY KEY NOT NULL,
	"sent_at" bigint DEFAULT 0 NOT NULL,
	"next_at" bigint DEFAULT 0 NOT NULL,
	"burst" integer DEFAULT 0 NOT NULL,
	"gathers_until" bigint DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE "channels" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"name" text NOT NULL,
	"kind" text NOT NULL,
	"sealed_input" text NOT NULL,
	"services" text[],
	"severity" text DEFAULT 'warning' NOT NULL,
	"after_ms" integer DEFAULT 0 NOT NULL,
	"digests" boolean DEFAULT false NOT NULL,
	"last_sent_at" bigint,
	"last_error" text,
	"last_error_at" bigint,
	"source" text NOT NULL,
	"created_at" bigint NOT NULL,
	"archived_at" bigint
);
--> statement-breakpoint
CREATE TABLE "outbox" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "outbox_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"message_id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"project_id" text NOT NULL,
	"handler" text NOT NULL,
	"lane" text NOT NULL,
	"destination" text NOT NULL,
	"subject" text NOT NULL,
	"payload" jsonb NOT NULL,
	"rank" integer DEFAULT 0 NOT NULL,
	"not_before" bigint NOT NULL,
	"failures" integer DEFAULT 0 NOT NULL,
	"failing_since" bigint,
	"rest_until" bigint,
	"leased_by" text,
	"leased_until" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "events" (
	"xid" "xid8" DEFAULT pg_current_xact_id() NOT NULL,
	"topic" text NOT NULL,
	"project_id" text,
	"keys" text[] NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "settings" (
	"key" text PRIMARY KEY NOT NULL,
	"content" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "counter_totals" (
	"name" text NOT NULL,
	"labels" jsonb NOT NULL,
	"help" text NOT NULL,
	"value" double precision NOT NULL,
	CONSTRAINT "counter_totals_name_labels_pk" PRIMARY KEY("name","labels")
);
--> statement-breakpoint
CREATE TABLE "dirty_marks" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "dirty_marks_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"signal" text NOT NULL,
	"bucket" bigint NOT NULL,
	"data" "bytea" NOT NULL
);
--> statement-breakpoint
ALTER TABLE "dirty_marks" ALTER COLUMN "data" SET STORAGE EXTERNAL;
--> statement-breakpoint
CREATE TABLE "receipts" (
	"digest" uuid PRIMARY KEY NOT NULL,
	"written_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "worker_calls" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"sealed_input" text NOT NULL,
	"claimed_by" text,
	"sealed_answer" text,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "workers" (
	"id" text PRIMARY KEY NOT NULL,
	"seen_at" timestamp with time zone DEFAULT now() NOT NULL,
	"metrics" jsonb DEFAULT '[]'::jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "check_chunks" (
	"start" bigint NOT NULL,
	"series_id" integer NOT NULL,
	"samples" integer NOT NULL,
	"data" "bytea" NOT NULL,
	CONSTRAINT "check_chunks_series_id_start_pk" PRIMARY KEY("series_id","start")
) PARTITION BY RANGE ("start");
--> statement-breakpoint
CREATE TABLE "metric_chunks" (
	"start" bigint NOT NULL,
	"series_id" integer NOT NULL,
	"samples" integer NOT NULL,
	"data" "bytea" NOT NULL,
	CONSTRAINT "metric_chunks_series_id_start_pk" PRIMARY KEY("series_id","start")
) PARTITION BY RANGE ("start");
--> statement-breakpoint
CREATE TABLE "series" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "series_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"project_id" text NOT NULL,
	"shelf" text NOT NULL,
	"digest" uuid NOT NULL,
	"labels" jsonb NOT NULL,
	"owner" text,
	CONSTRAINT "series_projectId_shelf_digest_unique" UNIQUE("project_id","shelf","digest")
);
--> statement-breakpoint
CREATE TABLE "series_batches" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "series_batches_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"shelf" text NOT NULL,
	"min_ts" bigint NOT NULL,
	"max_ts" bigint NOT NULL,
	"ids" integer[] NOT NULL,
	"data" "bytea" NOT NULL
);
--> statement-breakpoint
ALTER TABLE "series_batches" ALTER COLUMN "ids" SET STORAGE EXTERNAL;
--> statement-breakpoint
ALTER TABLE "series_batches" ALTER COLUMN "data" SET STORAGE EXTERNAL;
--> statement-breakpoint
CREATE TABLE "series_pieces" (
	"id" bigint GENERATED ALWAYS AS IDENTITY (sequence name "series_pieces_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"start" bigint NOT NULL,
	"series_id" integer NOT NULL,
	"samples" integer NOT NULL,
	"data" "bytea" NOT NULL,
	"shelf" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "service_edges" (
	"project_id" text NOT NULL,
	"service_id" text NOT NULL,
	"dependency_id" text NOT NULL,
	"source" text NOT NULL,
	CONSTRAINT "service_edges_service_id_dependency_id_source_pk" PRIMARY KEY("service_id","dependency_id","source")
);
--> statement-breakpoint
CREATE TABLE "services" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"namespace" text DEFAULT 'default' NOT NULL,
	"name" text NOT NULL,
	"public" boolean DEFAULT false NOT NULL,
	"public_name" text,
	"group" text,
	"hosts" text[] DEFAULT '{}' NOT NULL,
	"repo" text,
	"slo" jsonb,
	"source" text NOT NULL,
	"created_at" bigint NOT NULL,
	"archived_at" bigint,
	CONSTRAINT "services_projectId_name_unique" UNIQUE("project_id","name")
);
--> statement-breakpoint
CREATE TABLE "bulletin_services" (
	"bulletin_id" text NOT NULL,
	"service_id" text NOT NULL,
	CONSTRAINT "bulletin_services_bulletin_id_service_id_pk" PRIMARY KEY("bulletin_id","service_id")
);
--> statement-breakpoint
CREATE TABLE "bulletin_updates" (
	"id" text PRIMARY KEY NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "bulletin_updates_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"bulletin_id" text NOT NULL,
	"status" text NOT NULL,
	"text" text NOT NULL,
	"at" bigint NOT NULL,
	"edited_at" bigint,
	"by" text
);
--> statement-breakpoint
CREATE TABLE "bulletins" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"automatic" boolean NOT NULL,
	"title" text,
	"impact" text NOT NULL,
	"started_at" bigint NOT NULL,
	"resolved_at" bigint,
	"watched" boolean NOT NULL,
	"healthy_since" bigint,
	"longest_gap_ms" integer DEFAULT 0 NOT NULL,
	"deleted" boolean DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE TABLE "status_logos" (
	"source" text PRIMARY KEY NOT NULL,
	"media_type" text NOT NULL,
	"base64" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "subscribers" (
	"id" text PRIMARY KEY NOT NULL,
	"email" text NOT NULL,
	"requested_at" bigint NOT NULL,
	"confirmed_at" bigint,
	"last_error" text,
	CONSTRAINT "subscribers_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "subscription_limits" (
	"key" text PRIMARY KEY NOT NULL,
	"full_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "watchdogs" (
	"kind" text NOT NULL,
	"source" text NOT NULL,
	"sealed_target" text NOT NULL,
	"next_call_at" timestamp with time zone DEFAULT now() NOT NULL,
	"last_sent_at" bigint,
	"last_error" text,
	"last_error_at" bigint,
	CONSTRAINT "watchdogs_kind_source_pk" PRIMARY KEY("kind","source")
);
--> statement-breakpoint
ALTER TABLE "accounts" ADD CONSTRAINT "accounts_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "changes" ADD CONSTRAINT "changes_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "changes" ADD CONSTRAINT "changes_service_id_services_id_fk" FOREIGN KEY ("service_id") REFERENCES "public"."services"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "heartbeats" ADD CONSTRAINT "heartbeats_check_id_checks_id_fk" FOREIGN KEY ("check_id") REFERENCES "public"."checks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ping_tokens" ADD CONSTRAINT "ping_tokens_check_id_checks_id_fk" FOREIGN KEY ("check_id") REFERENCES "public"."checks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "check_changes" ADD CONSTRAINT "check_changes_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "check_changes" ADD CONSTRAINT "check_changes_check_id_checks_id_fk" FOREIGN KEY ("check_id") REFERENCES "public"."checks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "checks" ADD CONSTRAINT "checks_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "checks" ADD CONSTRAINT "checks_service_id_services_id_fk" FOREIGN KEY ("service_id") REFERENCES "public"."services"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "holds" ADD CONSTRAINT "holds_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "alert_changes" ADD CONSTRAINT "alert_changes_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "alerts" ADD CONSTRAINT "alerts_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "alerts" ADD CONSTRAINT "alerts_incident_id_incidents_id_fk" FOREIGN KEY ("incident_id") REFERENCES "public"."incidents"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "incidents" ADD CONSTRAINT "incidents_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "incidents" ADD CONSTRAINT "incidents_root_id_incidents_id_fk" FOREIGN KEY ("root_id") REFERENCES "public"."incidents"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "incident_joins" ADD CONSTRAINT "incident_joins_root_id_incidents_id_fk" FOREIGN KEY ("root_id") REFERENCES "public"."incidents"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "incident_joins" ADD CONSTRAINT "incident_joins_incident_id_incidents_id_fk" FOREIGN KEY ("incident_id") REFERENCES "public"."incidents"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_reminders" ADD CONSTRAINT "project_reminders_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "incident_timeline" ADD CONSTRAINT "incident_timeline_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "incident_timeline" ADD CONSTRAINT "incident_timeline_incident_id_incidents_id_fk" FOREIGN KEY ("incident_id") REFERENCES "public"."incidents"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "told_channels" ADD CONSTRAINT "told_channels_incident_id_incidents_id_fk" FOREIGN KEY ("incident_id") REFERENCES "public"."incidents"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "told_channels" ADD CONSTRAINT "told_channels_channel_id_channels_id_fk" FOREIGN KEY ("channel_id") REFERENCES "public"."channels"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "channels" ADD CONSTRAINT "channels_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "outbox" ADD CONSTRAINT "outbox_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_edges" ADD CONSTRAINT "service_edges_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_edges" ADD CONSTRAINT "service_edges_service_id_services_id_fk" FOREIGN KEY ("service_id") REFERENCES "public"."services"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_edges" ADD CONSTRAINT "service_edges_dependency_id_services_id_fk" FOREIGN KEY ("dependency_id") REFERENCES "public"."services"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "services" ADD CONSTRAINT "services_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bulletin_services" ADD CONSTRAINT "bulletin_services_bulletin_id_bulletins_id_fk" FOREIGN KEY ("bulletin_id") REFERENCES "public"."bulletins"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bulletin_services" ADD CONSTRAINT "bulletin_services_service_id_services_id_fk" FOREIGN KEY ("service_id") REFERENCES "public"."services"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bulletin_updates" ADD CONSTRAINT "bulletin_updates_bulletin_id_bulletins_id_fk" FOREIGN KEY ("bulletin_id") REFERENCES "public"."bulletins"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bulletins" ADD CONSTRAINT "bulletins_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "sessions_user_id_index" ON "sessions" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "changes_project_id_ts_index" ON "changes" USING btree ("project_id","ts");--> statement-breakpoint
CREATE INDEX "changes_service_id_ts_index" ON "changes" USING btree ("service_id","ts");--> statement-breakpoint
CREATE INDEX "changes_events_index" ON "changes" USING gin ("events");--> statement-breakpoint
CREATE INDEX "changes_vercel_project_index" ON "changes" USING btree ("vercel_project");--> statement-breakpoint
CREATE INDEX "heartbeats_due_at_index" ON "heartbeats" USING btree ("due_at");--> statement-breakpoint
CREATE UNIQUE INDEX "ping_tokens_check_id_source_index" ON "ping_tokens" USING btree ("check_id","source");--> statement-breakpoint
CREATE INDEX "run_details_serial_ts_index" ON "run_details" USING btree ("serial","ts");--> statement-breakpoint
CREATE UNIQUE INDEX "checks_service_id_name_index" ON "checks" USING btree ("service_id","name") WHERE archived_at is null;--> statement-breakpoint
CREATE INDEX "checks_project_id_index" ON "checks" USING btree ("project_id");--> statement-breakpoint
CREATE INDEX "holds_project_id_over_by_index" ON "holds" USING btree ("project_id","over_by");--> statement-breakpoint
CREATE INDEX "alert_changes_project_id_key_index" ON "alert_changes" USING btree ("project_id","key");--> statement-breakpoint
CREATE INDEX "alerts_incident_id_cleared_at_index" ON "alerts" USING btree ("incident_id","cleared_at");--> statement-breakpoint
CREATE INDEX "alerts_key_index" ON "alerts" USING btree ("key") WHERE cleared_at is null;--> statement-breakpoint
CREATE INDEX "incidents_project_id_resolved_at_index" ON "incidents" USING btree ("project_id","resolved_at");--> statement-breakpoint
CREATE INDEX "incidents_began" ON "incidents" USING btree ("project_id",coalesce(escalated_at, opened_at));--> statement-breakpoint
CREATE INDEX "incidents_group_key_closed_at_index" ON "incidents" USING btree ("group_key","closed_at");--> statement-breakpoint
CREATE INDEX "incidents_service_id_resolved_at_index" ON "incidents" USING btree ("service_id","resolved_at");--> statement-breakpoint
CREATE INDEX "incidents_root_id_index" ON "incidents" USING btree ("root_id") WHERE root_id is not null;--> statement-breakpoint
CREATE INDEX "incidents_review_at_index" ON "incidents" USING btree ("review_at") WHERE review_at is not null;--> statement-breakpoint
CREATE INDEX "incidents_open" ON "incidents" USING btree ("project_id") WHERE resolved_at is null;--> statement-breakpoint
CREATE INDEX "incident_joins_incident_id_index" ON "incident_joins" USING btree ("incident_id");--> statement-breakpoint
CREATE INDEX "incident_timeline_incident_id_ts_index" ON "incident_timeline" USING btree ("incident_id","ts");--> statement-breakpoint
CREATE UNIQUE INDEX "channels_project_id_name_index" ON "channels" USING btree ("project_id","name") WHERE archived_at is null;--> statement-breakpoint
CREATE INDEX "outbox_destination_lane_rank_not_before_id_index" ON "outbox" USING btree ("destination","lane","rank","not_before","id");--> statement-breakpoint
CREATE INDEX "outbox_subject_destination_id_index" ON "outbox" USING btree ("subject","destination","id");--> statement-breakpoint
CREATE INDEX "outbox_destination_rest_until_index" ON "outbox" USING btree ("destination","rest_until") WHERE rest_until is not null;--> statement-breakpoint
CREATE INDEX "outbox_destination_leased_until_index" ON "outbox" USING btree ("destination","leased_until") WHERE leased_until is not null;--> statement-breakpoint
CREATE INDEX "events_xid_index" ON "events" USING btree ("xid");--> statement-breakpoint
CREATE INDEX "series_owner_index" ON "series" USING btree ("owner");--> statement-breakpoint
CREATE INDEX "series_pieces_series_id_start_index" ON "series_pieces" USING btree ("series_id","start");--> statement-breakpoint
CREATE INDEX "service_edges_dependency_id_index" ON "service_edges" USING btree ("dependency_id");--> statement-breakpoint
CREATE INDEX "services_hosts_index" ON "services" USING gin ("hosts");--> statement-breakpoint
CREATE INDEX "bulletin_services_service_id_index" ON "bulletin_services" USING btree ("service_id");--> statement-breakpoint
CREATE INDEX "bulletin_updates_bulletin_id_position_index" ON "bulletin_updates" USING btree ("bulletin_id","position");--> statement-breakpoint
CREATE INDEX "bulletins_resolved_at_index" ON "bulletins" USING btree ("resolved_at");--> statement-breakpoint
CREATE INDEX "bulletins_watched" ON "bulletins" USING btree ("project_id") WHERE watched;
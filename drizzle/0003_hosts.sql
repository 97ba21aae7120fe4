CREATE TABLE "command_declarations" (
	"host_id" text PRIMARY KEY NOT NULL,
	"declared_at" bigint NOT NULL,
	"conflicts" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "host_check_queue" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "host_check_queue_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"host_id" text NOT NULL,
	"due_at" bigint NOT NULL,
	"entries" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "host_rounds" (
	"id" integer PRIMARY KEY NOT NULL,
	"latest_at" bigint NOT NULL,
	"unbroken_since" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "host_watches" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"silence" text,
	"excused_until" bigint,
	"examined_at" bigint,
	"settings" jsonb,
	"memory" jsonb,
	"trended_at" bigint,
	"trends" jsonb
);
--> statement-breakpoint
CREATE TABLE "host_connections" (
	"host_id" text NOT NULL,
	"kind" text NOT NULL,
	"name" text NOT NULL,
	"address" text NOT NULL,
	"port" integer NOT NULL,
	"count" integer NOT NULL,
	"rtt_ms" double precision,
	"first_seen_at" bigint NOT NULL,
	"last_seen_at" bigint NOT NULL,
	CONSTRAINT "host_connections_host_id_kind_name_address_port_pk" PRIMARY KEY("host_id","kind","name","address","port")
);
--> statement-breakpoint
CREATE TABLE "host_listeners" (
	"host_id" text PRIMARY KEY NOT NULL,
	"seen_at" bigint NOT NULL,
	"listeners" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "dismissed_items" (
	"id" text NOT NULL,
	"host_id" text NOT NULL,
	CONSTRAINT "dismissed_items_host_id_id_pk" PRIMARY KEY("host_id","id")
);
--> statement-breakpoint
CREATE TABLE "service_workloads" (
	"host_id" text NOT NULL,
	"kind" text NOT NULL,
	"name" text NOT NULL,
	"service_id" text NOT NULL,
	CONSTRAINT "service_workloads_host_id_kind_name_pk" PRIMARY KEY("host_id","kind","name")
);
--> statement-breakpoint
CREATE TABLE "host_readings" (
	"host_id" text PRIMARY KEY NOT NULL,
	"sampled_at" bigint,
	"sample" jsonb,
	"summary" jsonb,
	"facts_at" bigint,
	"facts" jsonb
);
--> statement-breakpoint
CREATE TABLE "hosts" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"name" text NOT NULL,
	"token_hash" text,
	"alerts" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"source" text NOT NULL,
	"created_at" bigint NOT NULL,
	"archived_at" bigint,
	CONSTRAINT "hosts_tokenHash_unique" UNIQUE("token_hash"),
	CONSTRAINT "hosts_projectId_name_unique" UNIQUE("project_id","name")
);
--> statement-breakpoint
ALTER TABLE "checks" ADD COLUMN "host_name" text;--> statement-breakpoint
ALTER TABLE "checks" ADD COLUMN "recheck_at" bigint;--> statement-breakpoint
ALTER TABLE "checks" ADD COLUMN "away" jsonb;--> statement-breakpoint
ALTER TABLE "alert_changes" ADD COLUMN "host" text;--> statement-breakpoint
ALTER TABLE "alerts" ADD COLUMN "host" text;--> statement-breakpoint
ALTER TABLE "workers" ADD COLUMN "boot_id" text;--> statement-breakpoint
ALTER TABLE "command_declarations" ADD CONSTRAINT "command_declarations_host_id_hosts_id_fk" FOREIGN KEY ("host_id") REFERENCES "public"."hosts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "host_watches" ADD CONSTRAINT "host_watches_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "host_connections" ADD CONSTRAINT "host_connections_host_id_hosts_id_fk" FOREIGN KEY ("host_id") REFERENCES "public"."hosts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "host_listeners" ADD CONSTRAINT "host_listeners_host_id_hosts_id_fk" FOREIGN KEY ("host_id") REFERENCES "public"."hosts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "dismissed_items" ADD CONSTRAINT "dismissed_items_host_id_hosts_id_fk" FOREIGN KEY ("host_id") REFERENCES "public"."hosts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_workloads" ADD CONSTRAINT "service_workloads_host_id_hosts_id_fk" FOREIGN KEY ("host_id") REFERENCES "public"."hosts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_workloads" ADD CONSTRAINT "service_workloads_service_id_services_id_fk" FOREIGN KEY ("service_id") REFERENCES "public"."services"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "hosts" ADD CONSTRAINT "hosts_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "host_connections_address_index" ON "host_connections" USING btree ("address");--> statement-breakpoint
CREATE INDEX "service_workloads_service_id_index" ON "service_workloads" USING btree ("service_id");--> statement-breakpoint
CREATE INDEX "checks_host_name_index" ON "checks" USING btree ("host_name") WHERE host_name is not null;